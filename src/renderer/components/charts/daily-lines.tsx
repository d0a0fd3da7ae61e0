import { makeStyles } from '@fluentui/react-components';
import { Suspense, useDeferredValue, type ReactElement } from 'react';
import { Dot } from '../badges.tsx';
import { Muted, Row, Stack } from '../layout.tsx';
import { lazyPlot } from './lazy-plot.ts';
import type { Series } from './line-plot.tsx';

const LinePlot = lazyPlot(async () => (await import('./line-plot.tsx')).LinePlot);

const useStyles = makeStyles({
  // The plot is taken out of the flow, or its last size would stop the card from shrinking.
  frame: { position: 'relative', flexGrow: 1 },
  plot: { position: 'absolute', inset: 0 },
});

export function DailyLines({
  series,
  height,
  range,
}: {
  series: Series[];
  height: number;
  /** By default, from zero to the largest figure. */
  range?: [number, number];
}): ReactElement {
  const styles = useStyles();
  // The page paints first, and the plot follows.
  const isDue = useDeferredValue(true, false);
  const hasFigures = series.some(({ data }) => data.some(({ y }) => y !== null));
  return (
    <Stack gap="xs" className={styles.frame}>
      <figure
        aria-label={series.map(inWords).join(' ')}
        className={styles.frame}
        style={{ minHeight: height, margin: 0 }}
      >
        {!hasFigures && <Muted>No figures for these days.</Muted>}
        <div aria-hidden className={styles.plot}>
          <Suspense>
            {/* Nivo morphs an old line into a new one, and throws if their points differ in number. */}
            {hasFigures && isDue && (
              <LinePlot key={JSON.stringify(series)} series={series} range={range} />
            )}
          </Suspense>
        </div>
      </figure>
      {series.length > 1 && (
        <Row wrap>
          {series.map(({ id, color }) => (
            <Row key={id} gap="xs">
              <Dot color={color} />
              <Muted>{id}</Muted>
            </Row>
          ))}
        </Row>
      )}
    </Stack>
  );
}

function inWords({ id, data }: Series): string {
  const known = data.filter(({ y }) => y !== null);
  const [first, last] = [known.at(0), known.at(-1)];
  if (!first || !last) return `${id}: no figures yet.`;
  return `${id}: from ${first.y} on ${first.x} to ${last.y} on ${last.x}.`;
}
