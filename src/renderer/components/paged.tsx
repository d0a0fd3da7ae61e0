import { makeStyles, tokens } from '@fluentui/react-components';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { HAIRLINE } from './layout.tsx';
import { PAGE_SIZE, Pager } from './pager.tsx';
import { useUrlState } from './use-url-state.ts';

const useStyles = makeStyles({
  list: { scrollMarginTop: '64px' },
  footer: {
    borderTop: HAIRLINE,
    padding: `${tokens.spacingVerticalXS} ${tokens.spacingHorizontalL}`,
    ':empty': { display: 'none' },
  },
});

/** One page of a list that is already loaded. The page's number is in the address. */
export function Paged<Item>({
  items,
  pageParam = 'page',
  children,
}: {
  items: readonly Item[];
  pageParam?: string;
  children: (shown: Item[]) => ReactNode;
}): ReactElement {
  const styles = useStyles();
  const top = useRef<HTMLDivElement>(null);
  const { params, replace } = useUrlState();
  const asked = Math.max(1, Math.floor(Number(params.get(pageParam))) || 1);
  const page = Math.min(asked, Math.ceil(items.length / PAGE_SIZE));
  return (
    <div ref={top} className={styles.list}>
      {children(items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}
      <div className={styles.footer}>
        <Pager
          page={page}
          total={items.length}
          onChange={(next) => {
            replace({ [pageParam]: next === 1 ? null : String(next) });
            top.current?.scrollIntoView();
          }}
        />
      </div>
    </div>
  );
}
