import {
  makeStyles,
  mergeClasses,
  Table,
  TableBody,
  TableCell,
  TableHeader,
  TableHeaderCell,
  TableRow,
  tokens,
  type SortDirection,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Scroller } from './scroller.tsx';

export interface Column<Item> {
  label: string;
  /** Shown in place of the label. */
  header?: ReactNode;
  cell: (item: Item) => ReactNode;
  width?: number;
  /** Its text wraps, and it gets at least this width. Other columns keep to one line. */
  wrapsAt?: number;
  /** The direction is set while the table is sorted by this column. */
  sort?: { direction: SortDirection | undefined; onSort: () => void };
}

const useStyles = makeStyles({
  table: {
    tableLayout: 'auto',
    '& th': {
      color: tokens.colorNeutralForeground3,
      fontSize: tokens.fontSizeBase200,
      lineHeight: tokens.lineHeightBase200,
    },
    '& td': { paddingBlock: tokens.spacingVerticalXS },
    '& tbody tr:last-child': { borderBottomStyle: 'none' },
  },
  line: {
    whiteSpace: 'nowrap',
    maxWidth: '280px',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    '& span': { overflowWrap: 'normal' },
  },
  wrapped: { overflowWrap: 'anywhere' },
});

/** Scrolls sideways where its columns do not fit. */
export function DataTable<Item>({
  label,
  items,
  keyOf,
  columns,
  className,
}: {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  columns: readonly Column<Item>[];
  className?: string;
}): ReactElement {
  const styles = useStyles();
  return (
    <Scroller label={label.toLowerCase()}>
      <Table aria-label={label} className={mergeClasses(styles.table, className)}>
        <TableHeader>
          <TableRow>
            {columns.map(({ label: name, header = name, width, wrapsAt, sort }) => (
              <TableHeaderCell
                key={name}
                aria-label={header === name ? undefined : name}
                style={{ width, minWidth: wrapsAt }}
                sortable={sort !== undefined}
                sortDirection={sort?.direction}
                onClick={sort?.onSort}
              >
                {header}
              </TableHeaderCell>
            ))}
          </TableRow>
        </TableHeader>
        <TableBody>
          {items.map((item) => (
            <TableRow key={keyOf(item)}>
              {columns.map(({ label: name, cell, wrapsAt }) => (
                <TableCell key={name} className={wrapsAt ? styles.wrapped : styles.line}>
                  {cell(item)}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Scroller>
  );
}
