import { Field, Input, makeStyles, ToggleButton } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { HISTORY_DAYS } from '../../../shared/contract/changes.ts';
import { DAY, dayOf } from '../../../shared/domain/time.ts';
import { Row } from '../../components/layout.tsx';
import { useNow } from '../../components/time-ago.tsx';
import type { UrlChanges } from '../../components/use-url-state.ts';

const DAYS_BACK = { 'Since yesterday': 1, '7 days': 6, '30 days': 29 };

const useStyles = makeStyles({ row: { alignItems: 'flex-end' }, span: { minWidth: 0 } });

export function PeriodPicker({
  from: givenFrom,
  to: givenTo,
  onChange,
}: {
  from: string | undefined;
  to: string | undefined;
  onChange: (changes: UrlChanges) => void;
}): ReactElement {
  const styles = useStyles();
  const now = useNow();
  const daysAgo = (days: number): string => dayOf(now - days * DAY);
  const [from, to] = [givenFrom ?? daysAgo(6), givenTo ?? daysAgo(0)];
  const bounds = { min: daysAgo(HISTORY_DAYS), max: daysAgo(0) };
  return (
    <Row wrap gap="m" className={styles.row}>
      <DayField label="From" value={from} {...bounds} onChange={(day) => onChange({ from: day })} />
      <DayField label="To" value={to} {...bounds} onChange={(day) => onChange({ from, to: day })} />
      <Row wrap>
        {Object.entries(DAYS_BACK).map(([label, days]) => (
          <ToggleButton
            key={label}
            className={styles.span}
            checked={from === daysAgo(days) && to === daysAgo(0)}
            onClick={() => onChange({ from: daysAgo(days), to: null })}
          >
            {label}
          </ToggleButton>
        ))}
      </Row>
    </Row>
  );
}

/** A year that is half typed is a date too, so only a plausible one is reported. */
function DayField({
  label,
  value,
  onChange,
  ...bounds
}: {
  label: string;
  value: string;
  min: string;
  max: string;
  onChange: (day: string) => void;
}): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <Field label={label}>
      <Input
        type="date"
        {...bounds}
        value={draft ?? value}
        onBlur={() => setDraft(null)}
        onChange={(_, { value: day }) => {
          setDraft(day);
          if (/^2\d{3}-/.test(day)) onChange(day);
        }}
      />
    </Field>
  );
}
