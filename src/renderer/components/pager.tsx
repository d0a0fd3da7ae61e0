import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ChevronLeftRegular, ChevronRightRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { number } from './format.ts';
import { Muted, Row } from './layout.tsx';

export const PAGE_SIZE = 25;

const useStyles = makeStyles({
  pager: { justifyContent: 'flex-end', paddingBlock: tokens.spacingVerticalXS },
});

export function Pager({
  page,
  total,
  size = PAGE_SIZE,
  hasNext = page * size < total,
  onChange,
}: {
  /** From 1. */
  page: number;
  total: number;
  size?: number;
  hasNext?: boolean;
  onChange: (page: number) => void;
}): ReactElement | null {
  const styles = useStyles();
  if (page === 1 && total <= size) return null;
  const last = Math.min(page * size, total);
  const first = Math.min((page - 1) * size + 1, last);
  return (
    <Row className={styles.pager}>
      <Muted>
        {number(first)}–{number(last)} of {number(total)}
      </Muted>
      <Button
        size="small"
        aria-label="Previous page"
        icon={<ChevronLeftRegular />}
        disabledFocusable={page === 1}
        onClick={() => onChange(page - 1)}
      />
      <Button
        size="small"
        aria-label="Next page"
        icon={<ChevronRightRegular />}
        disabledFocusable={!hasNext}
        onClick={() => onChange(page + 1)}
      />
    </Row>
  );
}
