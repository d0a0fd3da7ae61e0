import type { ReactElement } from 'react';
import type { ImportRow } from '../../../shared/contract/client-import.ts';
import { Tag } from '../../components/badges.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';

const LONGEST_SHOWN = 140;

/** Those with a problem come first. */
export function ImportRows({ rows }: { rows: readonly ImportRow[] }): ReactElement {
  const sorted = rows.toSorted((a, b) => Number(a.problem === null) - Number(b.problem === null));
  return (
    <ItemList label="Rows" items={sorted} empty="The file lists no clients.">
      {({ row, name, adminEmail, problem }) => (
        <Item
          key={row}
          title={`Row ${row}: ${name.slice(0, LONGEST_SHOWN) || '–'}`}
          detail={
            [adminEmail?.slice(0, LONGEST_SHOWN), problem].filter(Boolean).join(' · ') ||
            'No admin to invite'
          }
        >
          {problem ? <Tag tone="danger">Left out</Tag> : <Tag tone="success">New</Tag>}
        </Item>
      )}
    </ItemList>
  );
}
