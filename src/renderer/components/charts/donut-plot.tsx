import { Pie } from '@nivo/pie';
import type { ReactElement } from 'react';
import { number } from '../format.ts';
import { CHART_THEME, ChartTip } from './chart-style.tsx';

export interface Slice {
  id: string;
  label: string;
  value: number;
  color: string;
}

export function DonutPlot({ slices, size }: { slices: Slice[]; size: number }): ReactElement {
  return (
    <Pie
      // Nivo blends a slice's old colour into its new one, which throws for tokens. So it starts anew.
      key={slices.map(({ id }) => id).join()}
      data={slices.filter(({ value }) => value > 0)}
      width={size}
      height={size}
      innerRadius={0.74}
      padAngle={1.5}
      cornerRadius={2}
      colors={{ datum: 'data.color' }}
      enableArcLabels={false}
      enableArcLinkLabels={false}
      animate={false}
      theme={CHART_THEME}
      tooltip={({ datum }) => (
        <ChartTip>
          {datum.label}: {number(datum.value)}
        </ChartTip>
      )}
    />
  );
}
