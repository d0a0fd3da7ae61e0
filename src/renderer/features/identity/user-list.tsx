import { makeStyles, ToggleButton } from '@fluentui/react-components';
import {
  ArrowSortDownRegular,
  ArrowSortUpRegular,
  GridRegular,
  PeopleSearchRegular,
  TableRegular,
} from '@fluentui/react-icons';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  listIdentityUsers,
  USER_SORTS,
  type IdentityUser,
  type UserQuery,
} from '../../../shared/contract/identity.ts';
import { orderOf } from '../../../shared/domain/user-query.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { IconButton } from '../../components/buttons.tsx';
import { Choice } from '../../components/choice.tsx';
import { PHONE_QUERY, Row, Stack, Surface } from '../../components/layout.tsx';
import { ListFooter, PAGE_SIZES } from '../../components/list-footer.tsx';
import { SavedFiltersButton } from '../../components/saved-filters-button.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useMediaQuery } from '../../components/use-media-query.ts';
import { useUrlState, type UrlChanges } from '../../components/use-url-state.ts';
import { UserCards } from './user-cards.tsx';
import { UserDialog } from './user-dialog.tsx';
import { COLUMNS, UserTable } from './user-table.tsx';

const SEARCH_AFTER_MS = 1000;

const VIEWS = {
  table: { label: 'Table view', icon: <TableRegular />, sizes: PAGE_SIZES, usual: 10 },
  cards: { label: 'Card view', icon: <GridRegular />, sizes: [8, 12, 16, 20], usual: 12 },
};

const useStyles = makeStyles({ tools: { marginLeft: 'auto' } });

export function UserList({ statusFilter }: Pick<UserQuery, 'statusFilter'>): ReactElement {
  const styles = useStyles();
  const { params, replace } = useUrlState();
  const usualView = useMediaQuery(PHONE_QUERY) ? 'cards' : 'table';
  const view =
    (['table', 'cards'] as const).find((each) => each === params.get('view')) ?? usualView;
  const { sizes, usual } = VIEWS[view];
  const query = {
    statusFilter,
    page: listIdentityUsers.input.shape.page.catch(1).parse(params.get('page')),
    limit: sizes.find((size) => String(size) === params.get('size')) ?? usual,
    search: params.get('search')?.slice(0, 200).trim() || undefined,
    sortBy: USER_SORTS.find((sort) => sort === params.get('sort')) ?? 'riskScore',
    sortOrder: (['asc', 'desc'] as const).find((order) => order === params.get('order')),
  };
  const list = useCompanyQuery(listIdentityUsers, query, { placeholderData: keepPreviousData });
  const [clicked, setClicked] = useState<IdentityUser | null>(null);
  const change = (changes: UrlChanges): void => replace({ ...changes, page: null });
  const order = orderOf(query);
  const reverse = (): void => change({ order: order === 'asc' ? 'desc' : 'asc' });
  const sort = (by: string): void =>
    by === query.sortBy ? reverse() : change({ sort: by, order: null });
  const found = list.data?.data;

  return (
    <Surface>
      <Stack gap="m">
        <Row wrap>
          <SearchField
            label="Search users..."
            pauseMs={SEARCH_AFTER_MS}
            value={params.get('search') ?? ''}
            onChange={(search) => change({ search: search || null })}
          />
          <SavedFiltersButton />
          <Row gap="xs" className={styles.tools}>
            {view === 'cards' && (
              <>
                <Choice
                  aria-label="Sort by"
                  value={query.sortBy}
                  options={USER_SORTS}
                  label={(by) => COLUMNS.find((column) => column.sort === by)?.label ?? 'Name'}
                  onChange={sort}
                />
                <IconButton
                  label="Reverse the order"
                  icon={order === 'asc' ? <ArrowSortUpRegular /> : <ArrowSortDownRegular />}
                  onClick={reverse}
                />
              </>
            )}
            {Object.entries(VIEWS).map(([key, { label, icon }]) => (
              <ToggleButton
                key={key}
                appearance="subtle"
                aria-label={label}
                title={label}
                icon={icon}
                checked={key === view}
                onClick={() => change({ view: key, size: null })}
              />
            ))}
          </Row>
        </Row>
        {!found && (
          <Pending label="Loading users" failure="Failed to load user data" queries={[list]} />
        )}
        {found?.total === 0 && (
          <EmptyState
            icon={PeopleSearchRegular}
            title={
              query.search ? `No users found matching "${query.search}"` : 'No users available'
            }
          />
        )}
        {found && found.total > 0 && (
          <>
            {view === 'table' ? (
              <UserTable
                users={found.users}
                sortBy={query.sortBy}
                order={order}
                onSort={sort}
                onOpen={setClicked}
              />
            ) : (
              <UserCards users={found.users} onOpen={setClicked} />
            )}
            <ListFooter
              page={query.page}
              pageSize={query.limit}
              sizes={sizes}
              total={found.total}
              isSettled={!list.isPlaceholderData}
            />
          </>
        )}
      </Stack>
      {clicked && <UserDialog user={clicked} onClose={() => setClicked(null)} />}
    </Surface>
  );
}
