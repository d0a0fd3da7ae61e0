import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Muted, Row, Rows, Stack } from './layout.tsx';
import { PAGE_SIZE, Pager } from './pager.tsx';

const useStyles = makeStyles({
  item: { paddingBlock: tokens.spacingVerticalS },
  main: { flex: '1 1 220px', overflowWrap: 'anywhere' },
});

/** One row of a list in a panel. Its controls move below it where there is no room. */
export function Item({
  media,
  title,
  tags,
  detail,
  children,
}: {
  media?: ReactNode;
  title: string;
  tags?: ReactNode;
  detail: ReactNode;
  children?: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <li className={styles.item}>
      <Row wrap>
        <Row gap="m" className={styles.main}>
          {media}
          <Stack grow>
            <Row wrap>
              <Text weight="semibold">{title}</Text>
              {tags}
            </Row>
            <Muted>{detail}</Muted>
          </Stack>
        </Row>
        {children && <Row wrap>{children}</Row>}
      </Row>
    </li>
  );
}

/** Pages a list that is already loaded whole. */
export function ItemList<Value>({
  label,
  items,
  empty,
  pageSize = PAGE_SIZE,
  children,
}: {
  label: string;
  items: readonly Value[];
  empty: string;
  pageSize?: number;
  children: (item: Value) => ReactElement;
}): ReactElement {
  const [wanted, setPage] = useState(1);
  if (items.length === 0) return <Muted>{empty}</Muted>;
  const page = Math.min(wanted, Math.ceil(items.length / pageSize));
  return (
    <div>
      <Rows label={label}>{items.slice((page - 1) * pageSize, page * pageSize).map(children)}</Rows>
      <Pager page={page} size={pageSize} total={items.length} onChange={setPage} />
    </div>
  );
}
