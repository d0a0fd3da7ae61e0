import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { DeleteRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import {
  deleteSavedFilter,
  filterName,
  listSavedFilters,
  saveFilter,
} from '../../../shared/contract/search.ts';
import {
  filterIn,
  isFilterPage,
  namesOneCompany,
  type FilterPage,
} from '../../../shared/domain/filter-pages.ts';
import { searchKey } from '../../../shared/domain/search-key.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSavedFilters } from '../../api/saved-filters.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { BusyButton, IconButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Row, Rows } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const useStyles = makeStyles({
  row: { paddingBlock: tokens.spacingVerticalXS },
  apply: { flex: '1 1 0', justifyContent: 'flex-start', overflowWrap: 'anywhere' },
});

export function SavedFiltersOverlay(): ReactElement | null {
  const { pathname } = useLocation();
  const { params } = useUrlState();
  return params.has('saved') && isFilterPage(pathname) ? <SavedFilters page={pathname} /> : null;
}

function SavedFilters({ page }: { page: FilterPage }): ReactElement {
  const styles = useStyles();
  const navigate = useNavigate();
  const { company } = useSession();
  const { params, replace } = useUrlState();
  const { notify } = useNotify();
  const close = (): void => replace({ saved: null });
  const all = useSavedFilters();
  const form = useForm(filterName, { name: '' });
  const refreshes = [listSavedFilters];
  const save = useCompanyMutation(saveFilter, {
    refreshes,
    onError: form.fail,
    onSuccess: ({ name }) => {
      notify('success', `Saved the filter “${name}”.`);
      close();
    },
  });
  const remove = useCompanyMutation(deleteSavedFilter, { refreshes });
  const query = filterIn(page, params);
  const filters = all.data?.filter((filter) => filter.page === page);
  const typed = searchKey(form.values.name.trim());
  const isTaken = filters?.some(
    ({ name, onlyIn }) => searchKey(name) === typed && (onlyIn !== null) === namesOneCompany(query),
  );
  const error = form.error ?? remove.error;
  const canSave = query !== '' && filters !== undefined;

  return (
    <Modal
      title="Saved filters"
      width={472}
      onClose={close}
      onSubmit={form.submit(({ name }) => save.mutate({ page, name, query, madeIn: company.id }))}
      notice={error && <ErrorNotice error={error} />}
      actions={
        <>
          <Button onClick={close}>Close</Button>
          {canSave && (
            <BusyButton type="submit" appearance="primary" busy={save.isPending}>
              {isTaken ? 'Replace' : 'Save'}
            </BusyButton>
          )}
        </>
      }
    >
      {!filters && <Pending label="Loading saved filters" queries={[all]} />}
      {filters && filters.length > 0 && (
        <Rows label="Saved filters">
          {filters.map((filter) => (
            <li key={filter.id} className={styles.row}>
              <Row>
                <Button
                  appearance="subtle"
                  className={styles.apply}
                  onClick={() => void navigate(`${page}?${filter.query}`, { replace: true })}
                >
                  {filter.name}
                </Button>
                {filter.onlyIn && <Muted>This company only</Muted>}
                {filter.query === query && <Tag tone="brand">In use</Tag>}
                <IconButton
                  label={`Delete ${filter.name}`}
                  icon={<DeleteRegular />}
                  disabledFocusable={remove.isPending}
                  onClick={() => remove.mutate({ id: filter.id })}
                />
              </Row>
            </li>
          ))}
        </Rows>
      )}
      {canSave && (
        <TextField
          label="Save the current filter as"
          hint={
            namesOneCompany(query)
              ? 'It names an account or entity, so it is offered in this company only.'
              : 'Only you see it, in every company that you work in.'
          }
          {...form.field('name')}
        />
      )}
      {filters && !canSave && (
        <Muted>To save a filter, search or filter the list first, then come back here.</Muted>
      )}
    </Modal>
  );
}
