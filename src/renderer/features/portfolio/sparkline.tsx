import { tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Muted, Row } from '../../components/layout.tsx';
import { changeOf } from './client-filter.ts';

const [WIDTH, HEIGHT, INSET] = [64, 20, 2];

/** Keeps a change of one point from looking like a cliff. */
const LEAST_RANGE = 10;

export function Sparkline({ trend }: { trend: (number | null)[] }): ReactElement {
  const change = changeOf(trend);
  if (change === null) return <Muted>–</Muted>;
  const scores = trend.filter((score) => score !== null);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const perPoint = (HEIGHT - 2 * INSET) / Math.max(high - low, LEAST_RANGE);
  const points = scores.map((score, day) => [
    INSET + (day * (WIDTH - 2 * INSET)) / (scores.length - 1),
    HEIGHT / 2 - (score - (low + high) / 2) * perPoint,
  ]);
  const moving =
    change > 0 ? tokens.colorPaletteGreenForeground1 : tokens.colorPaletteRedForeground1;
  return (
    <Row>
      <svg
        role="img"
        aria-label={`From ${scores[0]} to ${scores.at(-1)} in ${scores.length} days`}
        width={WIDTH}
        height={HEIGHT}
      >
        <polyline
          points={points.join(' ')}
          fill="none"
          stroke={change === 0 ? tokens.colorNeutralForeground4 : moving}
          strokeWidth={1.5}
          strokeLinejoin="round"
          strokeLinecap="round"
        />
      </svg>
      {change !== 0 && <Muted>{change > 0 ? `+${change}` : `−${-change}`}</Muted>}
    </Row>
  );
}
