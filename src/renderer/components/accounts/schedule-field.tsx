import { Field, Select } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { SCAN_INTERVALS, type IntegrationAccount } from '../../../shared/contract/integrations.ts';

type ScanInterval = IntegrationAccount['scanEveryHours'];

export const SCHEDULES: Record<ScanInterval, string> = {
  0: 'On demand only',
  1: 'Every hour',
  6: 'Every 6 hours',
  12: 'Every 12 hours',
  24: 'Every day',
  168: 'Every week',
};

export function ScheduleField({
  value,
  onChange,
}: {
  value: ScanInterval;
  onChange: (value: ScanInterval) => void;
}): ReactElement {
  return (
    <Field label="Scan schedule">
      <Select
        value={value}
        onChange={({ target }) => onChange(SCAN_INTERVALS[target.selectedIndex] ?? value)}
      >
        {SCAN_INTERVALS.map((hours) => (
          <option key={hours} value={hours}>
            {SCHEDULES[hours]}
          </option>
        ))}
      </Select>
    </Field>
  );
}
