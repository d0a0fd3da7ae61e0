import type { ReactElement } from 'react';
import type { ChangeSummary } from '../../../shared/contract/changes.ts';
import { counted } from '../../../shared/counted.ts';
import { PRIORITY_LABELS } from '../../../shared/domain/priority.ts';
import { Muted } from '../layout.tsx';

export function TimeToFix({ times }: { times: ChangeSummary['timeToFix'] }): ReactElement | null {
  if (times.length === 0) return null;
  const each = times.map(
    ({ priority, meanDays }) => `${duration(meanDays)} for “${PRIORITY_LABELS[priority]}”`,
  );
  return <Muted>Mean time to fix: {each.join(', ')}.</Muted>;
}

function duration(days: number): string {
  const hours = Math.round(days * 24);
  if (hours < 1) return 'under an hour';
  return hours < 48 ? counted(hours, 'hour') : counted(Math.round(days), 'day');
}
