import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { Suspense, type ReactElement } from 'react';
import { Dot } from '../badges.tsx';
import { number } from '../format.ts';
import { Muted, Row } from '../layout.tsx';
import type { Slice } from './donut-plot.tsx';
import { lazyPlot } from './lazy-plot.ts';

const DonutPlot = lazyPlot(async () => (await import('./donut-plot.tsx')).DonutPlot);

const SIZE = 112;

const useStyles = makeStyles({
  ring: { position: 'relative', width: `${SIZE}px`, height: `${SIZE}px`, flexShrink: 0 },
  centre: {
    position: 'absolute',
    inset: 0,
    display: 'grid',
    placeContent: 'center',
    justifyItems: 'center',
    pointerEvents: 'none',
  },
  track: {
    height: '100%',
    borderRadius: tokens.borderRadiusCircular,
    border: `14px solid ${tokens.colorNeutralBackground4}`,
  },
  legend: {
    flex: '1 1 0',
    minWidth: 0,
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: tokens.spacingVerticalXS,
    margin: 0,
    padding: 0,
    fontSize: tokens.fontSizeBase200,
    '> li': { display: 'flex', alignItems: 'center', gap: tokens.spacingHorizontalS },
  },
  // Two lines, since accounts often differ only at the end of their names.
  name: {
    flexGrow: 1,
    display: '-webkit-box',
    WebkitBoxOrient: 'vertical',
    WebkitLineClamp: 2,
    overflow: 'hidden',
    overflowWrap: 'anywhere',
    lineHeight: tokens.lineHeightBase200,
  },
});

/** A ring with its total inside. The legend gives every figure in words. */
export function Donut({ slices, unit }: { slices: Slice[]; unit: string }): ReactElement {
  const styles = useStyles();
  const total = slices.reduce((sum, { value }) => sum + value, 0);
  const track = <div className={styles.track} />;
  return (
    <Row gap="l" grow>
      <div className={styles.ring}>
        <div className={styles.centre}>
          <Text size={500} weight="semibold">
            {number(total)}
          </Text>
          <Muted>{unit}</Muted>
        </div>
        <div aria-hidden style={{ height: SIZE }}>
          <Suspense fallback={track}>
            {total > 0 ? <DonutPlot slices={slices} size={SIZE} /> : track}
          </Suspense>
        </div>
      </div>
      <ul className={styles.legend}>
        {slices.map(({ id, label, value, color }) => (
          <li key={id}>
            <Dot color={color} />
            <span className={styles.name} title={label}>
              {label}
            </span>
            <Text size={200} weight="semibold">
              {number(value)}
            </Text>
          </li>
        ))}
      </ul>
    </Row>
  );
}
