import { ResponsiveLine } from '@nivo/line';
import dayjs from 'dayjs';
import type { ReactElement } from 'react';
import { Dot } from '../badges.tsx';
import { Row } from '../layout.tsx';
import { CHART_THEME, ChartTip } from './chart-style.tsx';

export interface Series {
  id: string;
  color: string;
  /** One point for each day, YYYY-MM-DD; null where there is no figure. */
  data: { x: string; y: number | null }[];
}

export function LinePlot({
  series,
  range,
}: {
  series: Series[];
  range?: [number, number];
}): ReactElement {
  const days = series[0]?.data.map(({ x }) => x) ?? [];
  const values = series.flatMap(({ data }) => data.map(({ y }) => y ?? 0));
  const [bottom, top] = range ?? [0, Math.max(2, Math.ceil(Math.max(...values) / 2) * 2)];
  const levels = [bottom, (bottom + top) / 2, top];
  const step = Math.max(2, Math.ceil(days.length / 4));
  return (
    <ResponsiveLine
      data={series}
      margin={{ top: 8, right: 20, bottom: 22, left: 30 }}
      yScale={{ type: 'linear', min: bottom, max: top, nice: false }}
      axisLeft={{ tickValues: levels, tickSize: 0, tickPadding: 8 }}
      axisBottom={{
        tickValues: days.filter((_, index) => (days.length - 1 - index) % step === 0),
        tickSize: 0,
        tickPadding: 8,
        format: dayLabel,
      }}
      gridYValues={levels}
      enableGridX={false}
      colors={{ datum: 'color' }}
      pointSize={days.length > 10 ? 3 : 6}
      enableArea={series.length === 1}
      areaBaselineValue={bottom}
      areaOpacity={0.08}
      enableSlices="x"
      animate={false}
      theme={CHART_THEME}
      sliceTooltip={({ slice }) => (
        <ChartTip>
          <strong>{dayLabel(slice.points[0]?.data.x ?? '')}</strong>
          {slice.points.toReversed().map(({ id, seriesId, seriesColor, data }) => (
            <Row key={id}>
              <Dot color={seriesColor} />
              {seriesId}: {data.y}
            </Row>
          ))}
        </ChartTip>
      )}
    />
  );
}

function dayLabel(day: string): string {
  return dayjs(day).format('MMM D');
}
