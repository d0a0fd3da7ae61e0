import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

export const CHART_THEME = {
  text: {
    fill: tokens.colorNeutralForeground3,
    fontFamily: tokens.fontFamilyBase,
    fontSize: 11,
  },
  grid: { line: { stroke: tokens.colorNeutralStroke2 } },
  crosshair: { line: { stroke: tokens.colorNeutralStrokeAccessible } },
};

const useStyles = makeStyles({
  tip: {
    whiteSpace: 'nowrap',
    padding: `${tokens.spacingVerticalSNudge} ${tokens.spacingHorizontalMNudge}`,
    fontSize: tokens.fontSizeBase200,
    backgroundColor: tokens.colorNeutralBackground1,
    borderRadius: tokens.borderRadiusMedium,
    boxShadow: tokens.shadow8,
  },
});

export function ChartTip({ children }: { children: ReactNode }): ReactElement {
  return <div className={useStyles().tip}>{children}</div>;
}
