import {
  makeStyles,
  Table,
  TableBody,
  TableCell,
  TableHeader,
  TableHeaderCell,
  TableRow,
  tokens,
} from '@fluentui/react-components';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { paging } from '../../../shared/contract/devices.ts';
import { Choice } from '../../components/choice.tsx';
import { Fact, Facts, PHONE_QUERY, Row, Rows } from '../../components/layout.tsx';
import { Pager } from '../../components/pager.tsx';
import { SavedFiltersButton } from '../../components/saved-filters-button.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { useMediaQuery } from '../../components/use-media-query.ts';
import { useUrlState } from '../../components/use-url-state.ts';

// The parts of a list that the server searches, filters and pages, with its state in the address.

const PAGE_SIZES = [10, 25, 50, 100];

const useStyles = makeStyles({
  scroller: { overflowX: 'auto' },
  table: {
    tableLayout: 'auto',
    '& th': { whiteSpace: 'nowrap' },
    '& td': {
      paddingBlock: tokens.spacingVerticalXS,
      whiteSpace: 'nowrap',
      maxWidth: '280px',
      overflow: 'hidden',
      textOverflow: 'ellipsis',
    },
  },
  card: { paddingBlock: tokens.spacingVerticalM },
});

interface ListQuery {
  page: number;
  pageSize: number;
  search: string | undefined;
}

export function useListQuery(): ListQuery {
  const { params } = useUrlState();
  return {
    page: paging.page.catch(1).parse(params.get('page')),
    pageSize: PAGE_SIZES.find((size) => String(size) === params.get('size')) ?? 10,
    search: params.get('search')?.slice(0, 200).trim() || undefined,
  };
}

export function useChosen<Value extends string>(
  param: string,
  options: readonly Value[],
): Value | undefined {
  const { params } = useUrlState();
  return options.find((option) => option === params.get(param));
}

export function ListSearch({ label }: { label: string }): ReactElement {
  const { params, replace } = useUrlState();
  return (
    <>
      <SearchField
        label={label}
        value={params.get('search') ?? ''}
        onChange={(search) => replace({ search: search || null, page: null })}
      />
      <SavedFiltersButton />
    </>
  );
}

export function ListChoice<Value extends string>({
  param,
  label,
  unset,
  options,
  name = (value) => value,
}: {
  param: string;
  label: string;
  /** The name of choosing nothing. */
  unset: string;
  options: readonly Value[];
  name?: (value: Value) => string;
}): ReactElement {
  const { replace } = useUrlState();
  return (
    <Choice<Value | ''>
      aria-label={label}
      value={useChosen(param, options) ?? ''}
      options={['', ...options]}
      label={(value) => (value === '' ? unset : name(value))}
      onChange={(value) => replace({ [param]: value || null, page: null })}
    />
  );
}

export function ListFooter({
  total,
  isSettled,
}: {
  total: number;
  isSettled: boolean;
}): ReactElement {
  const { replace } = useUrlState();
  const { page, pageSize } = useListQuery();
  const lastPage = Math.max(1, Math.ceil(total / pageSize));
  useEffect(() => {
    if (isSettled && page > lastPage) queueMicrotask(() => replace({ page: String(lastPage) }));
  });
  return (
    <Row spread wrap>
      <Choice
        aria-label="Rows per page"
        size="small"
        value={pageSize}
        options={PAGE_SIZES}
        label={(size) => `${size} per page`}
        onChange={(size) => replace({ size: String(size), page: null })}
      />
      <Pager
        page={page}
        size={pageSize}
        total={total}
        onChange={(next) => replace({ page: String(next) })}
      />
    </Row>
  );
}

export type Columns<Item> = Record<string, (item: Item) => ReactNode>;

/** A table, or on a phone a card for each row. */
export function ListTable<Item extends { id: string }>({
  label,
  items,
  columns,
}: {
  label: string;
  items: readonly Item[];
  columns: Columns<Item>;
}): ReactElement {
  const styles = useStyles();
  const cells = Object.entries(columns);
  if (useMediaQuery(PHONE_QUERY)) {
    return (
      <Rows label={label}>
        {items.map((item) => (
          <li key={item.id} className={styles.card}>
            <Facts>
              {cells.map(([name, cell]) => (
                <Fact key={name} label={name}>
                  {cell(item)}
                </Fact>
              ))}
            </Facts>
          </li>
        ))}
      </Rows>
    );
  }
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
    <section aria-label={`List of ${label.toLowerCase()}`} tabIndex={0} className={styles.scroller}>
      <Table aria-label={label} className={styles.table}>
        <TableHeader>
          <TableRow>
            {cells.map(([name]) => (
              <TableHeaderCell key={name}>{name}</TableHeaderCell>
            ))}
          </TableRow>
        </TableHeader>
        <TableBody>
          {items.map((item) => (
            <TableRow key={item.id}>
              {cells.map(([name, cell]) => (
                <TableCell key={name}>{cell(item)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </section>
  );
}
