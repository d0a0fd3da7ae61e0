import { Field } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { SCAN_INTERVALS, type IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { Choice } from '../choice.tsx';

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
      <Choice
        value={value}
        options={SCAN_INTERVALS}
        label={(hours) => SCHEDULES[hours]}
        onChange={onChange}
      />
    </Field>
  );
}
