import { Button, Field, Input, makeStyles, Textarea, tokens } from '@fluentui/react-components';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import {
  getTrainingPolicy,
  RECOMMENDED_POLICY,
  saveTrainingPolicy,
  trainingPolicy,
  type TrainingPolicy,
} from '../../../shared/contract/training-policy.ts';
import { counted } from '../../../shared/counted.ts';
import { FREQUENCIES } from '../../../shared/domain/training.ts';
import { refresh, useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Choice } from '../../components/choice.tsx';
import { useForm, type Form } from '../../components/form.tsx';
import { inWords } from '../../components/format.ts';
import { HAIRLINE, Muted, Row, Stack } from '../../components/layout.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { Notice } from '../../components/states.tsx';
import { TRAINING_READS } from './reads.ts';

export const POLICY_TITLE = 'Security Training Compliance Policy';

const CLOSES_AFTER = 2000;

type Code = keyof TrainingPolicy;

export const QUESTIONS: {
  code: Code;
  ask: string;
  short: string;
  kind: 'frequency' | 'span' | 'count' | 'text';
}[] = [
  {
    code: 'FREQUENCY',
    ask: 'How often should a new lesson start?',
    short: 'New lessons',
    kind: 'frequency',
  },
  {
    code: 'LATE_AFTER',
    ask: 'How long after a lesson starts is someone late?',
    short: 'Late after',
    kind: 'span',
  },
  {
    code: 'REMIND_EVERY',
    ask: 'How often is a late learner reminded?',
    short: 'Reminders every',
    kind: 'span',
  },
  {
    code: 'LATE_ACTION',
    ask: 'What should a late learner do? Each reminder says this.',
    short: 'When late',
    kind: 'text',
  },
  {
    code: 'TIMES_LATE',
    ask: 'How many times late is persistent non-compliance?',
    short: 'Persistent at',
    kind: 'count',
  },
  {
    code: 'ESCALATION',
    ask: 'How is that escalated? Admins are told this when it happens.',
    short: 'Escalation',
    kind: 'text',
  },
];

const UNITS: Record<string, string> = { 1: 'day', 7: 'week', 30: 'month' };

const BLANK: Record<Code, string> = {
  FREQUENCY: '',
  LATE_AFTER: '|1',
  REMIND_EVERY: '|7',
  LATE_ACTION: '',
  TIMES_LATE: '',
  ESCALATION: '',
};

type Question = (typeof QUESTIONS)[number];

export function answerInWords({ kind }: Question, answer: string): string {
  const [number, unit = ''] = answer.split('|');
  if (kind === 'span') return counted(Number(number), UNITS[unit] ?? '');
  if (kind === 'count') return counted(Number(answer), 'late lesson');
  return kind === 'frequency' ? inWords(answer) : answer;
}

const useStyles = makeStyles({
  question: { paddingTop: tokens.spacingVerticalM, borderTop: HAIRLINE },
  short: { width: '140px' },
  advice: { flex: '1 1 0' },
});

export function PolicyForm({
  saved,
  onClose,
}: {
  saved: TrainingPolicy | null;
  onClose?: () => void;
}): ReactElement {
  const styles = useStyles();
  const { company } = useSession();
  const form = useForm<Code, TrainingPolicy>(trainingPolicy, saved ?? BLANK);
  // The first save replaces this form with the page, so that waits for the message to be read.
  const save = useCompanyMutation(saveTrainingPolicy, {
    refreshes: [...TRAINING_READS, ...(saved ? [getTrainingPolicy] : [])],
  });
  const reveal = useEffectEvent(() => void refresh(company.id, [getTrainingPolicy]));
  const close = useEffectEvent(() => (onClose ? onClose() : reveal()));
  useEffect(() => {
    if (!save.isSuccess) return undefined;
    const timer = setTimeout(close, CLOSES_AFTER);
    return () => {
      clearTimeout(timer);
      reveal();
    };
  }, [save.isSuccess]);
  const apply = (code: Code): void => form.field(code).onChange(RECOMMENDED_POLICY[code]);
  return (
    <PlainForm busy={save.isPending || save.isSuccess} onSubmit={form.submit(save.mutate)}>
      <Stack gap="m">
        <Row spread wrap>
          <span>Your answers set the due dates, reminders and escalation.</span>
          <Button size="small" onClick={() => QUESTIONS.forEach(({ code }) => apply(code))}>
            Apply all recommended
          </Button>
        </Row>
        {QUESTIONS.map((question) => (
          <Stack key={question.code} gap="xs" className={styles.question}>
            <Answer question={question} field={form.field(question.code)} />
            <Row>
              <div className={styles.advice}>
                <Muted>
                  Recommended: {answerInWords(question, RECOMMENDED_POLICY[question.code])}
                </Muted>
              </div>
              <Button
                size="small"
                aria-label={`Apply recommended: ${question.short}`}
                onClick={() => apply(question.code)}
              >
                Apply
              </Button>
            </Row>
          </Stack>
        ))}
        {save.isSuccess && <Notice intent="success" title="Policy updated successfully" />}
        {save.error && (
          <Notice intent="error" title="Something went wrong">
            {save.error.message}
          </Notice>
        )}
        <Row>
          <BusyButton type="submit" appearance="primary" busy={save.isPending}>
            Save policy
          </BusyButton>
        </Row>
      </Stack>
    </PlainForm>
  );
}

function Answer({
  question: { ask, short, kind },
  field: { name, value, error, onChange },
}: {
  question: Question;
  field: ReturnType<Form<Code, unknown>['field']>;
}): ReactElement {
  const styles = useStyles();
  const [number = '', unit = '1'] = value.split('|');
  const whole = (toAnswer: (typed: string) => string): ReactElement => (
    <Input
      name={name}
      inputMode="numeric"
      autoComplete="off"
      className={styles.short}
      value={number}
      onChange={(_, data) => onChange(toAnswer(data.value))}
    />
  );
  return (
    <Field label={{ children: ask, weight: 'semibold' }} validationMessage={error}>
      {kind === 'frequency' && (
        <Choice
          name={name}
          className={styles.short}
          value={value}
          options={['', ...FREQUENCIES]}
          label={(each) => (each ? inWords(each) : 'Choose')}
          onChange={onChange}
        />
      )}
      {kind === 'count' && whole((typed) => typed)}
      {kind === 'span' && (
        <Row>
          {whole((typed) => `${typed.trim()}|${unit}`)}
          <Field>
            <Choice
              aria-label={`${short}: unit`}
              value={unit}
              options={Object.keys(UNITS)}
              label={(days) => inWords(`${UNITS[days]}s`)}
              onChange={(days) => onChange(`${number}|${days}`)}
            />
          </Field>
        </Row>
      )}
      {kind === 'text' && (
        <Textarea
          name={name}
          rows={2}
          resize="vertical"
          value={value}
          onChange={(_, data) => onChange(data.value)}
        />
      )}
    </Field>
  );
}
