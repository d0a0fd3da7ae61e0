import { useEffect, type ReactElement } from 'react';
import { Choice } from './choice.tsx';
import { Row } from './layout.tsx';
import { Pager } from './pager.tsx';
import { useUrlState } from './use-url-state.ts';

export const PAGE_SIZES = [10, 25, 50, 100];

/** Ends a list that the server pages by number, with `page` and `size` in the address. */
export function ListFooter({
  page,
  pageSize,
  sizes = PAGE_SIZES,
  total,
  isSettled,
}: {
  page: number;
  pageSize: number;
  sizes?: readonly number[];
  total: number;
  /** The total is this query's own, so a page past the end can give way to the last. */
  isSettled: boolean;
}): ReactElement {
  const { replace } = useUrlState();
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
        options={sizes}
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
