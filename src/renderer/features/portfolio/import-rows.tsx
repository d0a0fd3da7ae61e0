import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { ImportRow } from '../../../shared/contract/client-import.ts';
import { Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';

const LONGEST_SHOWN = 140;

const useStyles = makeStyles({
  row: { paddingBlock: tokens.spacingVerticalSNudge, overflowWrap: 'anywhere' },
  number: { flex: '0 0 56px' },
  part: { flex: '1 1 220px' },
  problem: { color: tokens.colorPaletteRedForeground1 },
});

/** Those with a problem come first. */
export function ImportRows({ rows }: { rows: readonly ImportRow[] }): ReactElement {
  const styles = useStyles();
  const [page, setPage] = useState(1);
  const shown = rows
    .toSorted((a, b) => Number(a.problem === null) - Number(b.problem === null))
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return (
    <div>
      <Rows label="Rows">
        {shown.map(({ row, name, adminEmail, problem }) => (
          <li key={row}>
            <Row className={styles.row}>
              <div className={styles.number}>
                <Muted>Row {row}</Muted>
              </div>
              <Row grow wrap gap="xs">
                <Stack className={styles.part}>
                  <Text weight="semibold">{name.slice(0, LONGEST_SHOWN) || '–'}</Text>
                  {adminEmail && <Muted>{adminEmail.slice(0, LONGEST_SHOWN)}</Muted>}
                </Stack>
                <div className={styles.part}>
                  {problem ? (
                    <Text size={200} className={styles.problem}>
                      {problem}
                    </Text>
                  ) : (
                    <Muted>New client</Muted>
                  )}
                </div>
              </Row>
            </Row>
          </li>
        ))}
      </Rows>
      <Pager page={page} total={rows.length} onChange={setPage} />
    </div>
  );
}
