import { makeStyles, ProgressBar } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { number } from './format.ts';
import { Muted, Stack } from './layout.tsx';

const useStyles = makeStyles({ meter: { width: '170px' } });

/** Such as "3 of 8 passed", over a bar. */
export function Meter({
  part,
  whole,
  label,
}: {
  part: number;
  whole: number;
  label: string;
}): ReactElement {
  return (
    <Stack gap="xs" className={useStyles().meter}>
      <Muted>
        {number(part)} of {number(whole)} {label}
      </Muted>
      <ProgressBar
        aria-label={label}
        thickness="large"
        color={part === whole ? 'success' : 'brand'}
        value={part}
        max={Math.max(whole, 1)}
      />
    </Stack>
  );
}
