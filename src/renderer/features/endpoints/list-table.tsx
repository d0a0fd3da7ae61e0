import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { DataTable } from '../../components/data-table.tsx';
import { Fact, Facts, PHONE_QUERY, Rows } from '../../components/layout.tsx';
import { useMediaQuery } from '../../components/use-media-query.ts';

const useStyles = makeStyles({ card: { paddingBlock: tokens.spacingVerticalM } });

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
    <DataTable
      label={label}
      items={items}
      keyOf={({ id }) => id}
      columns={cells.map(([name, cell]) => ({ label: name, cell }))}
    />
  );
}
