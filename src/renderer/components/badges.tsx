import { Badge, makeStyles, tokens, type BadgeProps, type Theme } from '@fluentui/react-components';
import { GlobeRegular, KeyRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import type { OpportunityStatus } from '../../shared/domain/opportunity-filter.ts';
import { PRIORITY_LABELS, type Priority } from '../../shared/domain/priority.ts';
import type { Exposure } from '../../shared/domain/verdict.ts';

export type Tone = 'danger' | 'warning' | 'success' | 'brand' | 'neutral';

export const PRIORITY_COLORS = {
  1: 'colorPaletteRedBorderActive',
  2: 'colorPaletteMarigoldBorderActive',
  3: 'colorPaletteGreenBorderActive',
} as const satisfies Record<Priority, keyof Theme>;

const PRIORITY_TONES: Record<Priority, Tone> = { 1: 'danger', 2: 'warning', 3: 'success' };

const STATUS_TONES: Record<OpportunityStatus, Tone> = {
  New: 'brand',
  Open: 'neutral',
  Closed: 'success',
  'Not checked': 'warning',
};

export const TONE_STYLES: Record<Tone, { color: string; backgroundColor: string }> = {
  danger: {
    color: tokens.colorPaletteRedForeground1,
    backgroundColor: tokens.colorPaletteRedBackground1,
  },
  warning: {
    color: tokens.colorPaletteMarigoldForeground2,
    backgroundColor: tokens.colorPaletteMarigoldBackground1,
  },
  success: {
    color: tokens.colorPaletteGreenForeground1,
    backgroundColor: tokens.colorPaletteGreenBackground1,
  },
  brand: { color: tokens.colorBrandForeground2, backgroundColor: tokens.colorBrandBackground2 },
  neutral: {
    color: tokens.colorNeutralForeground2,
    backgroundColor: tokens.colorNeutralBackground3,
  },
};

export const TONE_STROKES: Record<Tone, string> = {
  danger: tokens.colorPaletteRedBackground2,
  warning: tokens.colorPaletteMarigoldBackground2,
  success: tokens.colorPaletteGreenBackground2,
  brand: tokens.colorBrandStroke2,
  neutral: tokens.colorNeutralStroke2,
};

const useStyles = makeStyles({
  tag: { whiteSpace: 'nowrap', flexShrink: 0, fontWeight: tokens.fontWeightMedium },
  dot: {
    display: 'inline-block',
    flexShrink: 0,
    width: tokens.spacingHorizontalS,
    height: tokens.spacingHorizontalS,
    borderRadius: tokens.borderRadiusCircular,
  },
});

export function Tag({
  tone,
  icon,
  children,
}: {
  tone: Tone;
  icon?: BadgeProps['icon'];
  children: ReactNode;
}): ReactElement {
  return (
    <Badge
      shape="rounded"
      icon={icon}
      className={useStyles().tag}
      style={{ ...TONE_STYLES[tone], borderColor: TONE_STROKES[tone] }}
    >
      {children}
    </Badge>
  );
}

export function Dot({ color }: { color: string }): ReactElement {
  return <span className={useStyles().dot} style={{ backgroundColor: color }} />;
}

/** Grey once settled, so that a closed item does not look like an alarm. */
export function PriorityTag({
  priority,
  isSettled,
  labels = PRIORITY_LABELS,
}: {
  priority: Priority;
  labels?: Record<Priority, string>;
  isSettled: boolean;
}): ReactElement {
  return <Tag tone={isSettled ? 'neutral' : PRIORITY_TONES[priority]}>{labels[priority]}</Tag>;
}

export function StatusTag({ status }: { status: OpportunityStatus }): ReactElement {
  return <Tag tone={STATUS_TONES[status]}>{status}</Tag>;
}

export function ExposureTag({ exposure }: { exposure: Exposure }): ReactElement | null {
  if (exposure === 'none') return null;
  return exposure === 'public' ? (
    <Tag tone="neutral" icon={<GlobeRegular />}>
      Public
    </Tag>
  ) : (
    <Tag tone="neutral" icon={<KeyRegular />}>
      Privileged
    </Tag>
  );
}
