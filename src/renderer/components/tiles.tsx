import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { number } from './format.ts';
import { Muted, PHONE, Surface } from './layout.tsx';

const useStyles = makeStyles({
  tiles: {
    display: 'grid',
    gridTemplateColumns: 'repeat(4, minmax(0, 1fr))',
    gap: tokens.spacingHorizontalM,
    [PHONE]: { gridTemplateColumns: 'repeat(2, minmax(0, 1fr))' },
  },
});

/** Null is a figure that has not been read, which must not look like none. */
export function Tiles({ figures }: { figures: Record<string, number | null> }): ReactElement {
  return (
    <div className={useStyles().tiles}>
      {Object.entries(figures).map(([label, figure]) => (
        <Surface key={label}>
          <Muted>{label}</Muted>
          <Text size={600} weight="semibold" block>
            {figure === null ? '--' : number(figure)}
          </Text>
        </Surface>
      ))}
    </div>
  );
}
