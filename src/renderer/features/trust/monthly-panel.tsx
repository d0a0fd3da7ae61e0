import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import {
  getReportSchedule,
  MOST_RECIPIENTS,
  setReportSchedule,
} from '../../../shared/contract/reports.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextAreaField, useForm } from '../../components/form.tsx';
import { dateTime } from '../../components/format.ts';
import { Fact, Facts, Muted, Panel } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { Notice, Pending } from '../../components/states.tsx';

type Schedule = RouteOutput<typeof getReportSchedule>;

const recipientsForm = z.object({
  recipients: z
    .string()
    // As a mail program copies them, too: `Lee, Ann <ann@example.com>; bo@example.com`.
    .transform(
      (typed): string[] =>
        typed.replaceAll(/(?:^|[,;\n])[^;\n<>@]*<([^>]*)>/g, ' $1 ').match(/[^\s,;<>]+/g) ?? [],
    )
    .pipe(setReportSchedule.input.shape.recipients),
});

export function MonthlyPanel(): ReactElement {
  const { isSample } = useSession().company;
  const query = useCompanyQuery(getReportSchedule, {});
  const [isEditing, setEditing] = useState(false);
  const schedule = query.data;
  const isSet = schedule !== undefined && schedule.recipients.length > 0;
  return (
    <Panel
      title="Monthly report"
      aside={
        schedule &&
        !isSample && <Button onClick={() => setEditing(true)}>{isSet ? 'Change' : 'Set up'}</Button>
      }
    >
      {!schedule && <Pending label="Loading the monthly report" queries={[query]} />}
      {schedule && !isSet && (
        <Muted>
          Have the PDF mailed on the first of each month.
          {isSample && ' A sample company sends no mail.'}
        </Muted>
      )}
      {isSet && (
        <>
          <Facts>
            <Fact label="To">{schedule.recipients.join(', ')}</Fact>
            <Fact label="Next">{schedule.nextAt ? dateTime(schedule.nextAt) : 'Stopped'}</Fact>
            {schedule.lastSentAt && <Fact label="Last sent">{dateTime(schedule.lastSentAt)}</Fact>}
          </Facts>
          {schedule.lastError && <Notice intent="warning" title={schedule.lastError} />}
          {!schedule.canMail && <NoMailNotice />}
        </>
      )}
      {schedule && isEditing && (
        <MonthlyDialog schedule={schedule} onClose={() => setEditing(false)} />
      )}
    </Panel>
  );
}

function NoMailNotice(): ReactElement {
  return (
    <Notice intent="warning" title="This server is not set up to send mail.">
      Its operator can add an SMTP server under Settings, Mail.
    </Notice>
  );
}

function MonthlyDialog({
  schedule,
  onClose,
}: {
  schedule: Schedule;
  onClose: () => void;
}): ReactElement {
  const form = useForm(recipientsForm, { recipients: schedule.recipients.join('\n') });
  const [showsAssetNames, setShowsNames] = useState(schedule.showsAssetNames);
  const save = useCompanyMutation(setReportSchedule, {
    refreshes: [getReportSchedule],
    onSuccess: onClose,
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Monthly report"
      width={520}
      submitLabel="Save"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ recipients }) => save.mutate({ recipients, showsAssetNames }))}
    >
      <TextAreaField
        label="Recipients"
        hint={`Up to ${MOST_RECIPIENTS} email addresses. Leave it empty to stop the report.`}
        {...form.field('recipients')}
      />
      <Checkbox
        label="Name assets and accounts"
        checked={showsAssetNames}
        onChange={(_, { checked }) => setShowsNames(checked === true)}
      />
      {!schedule.canMail && <NoMailNotice />}
    </FormDialog>
  );
}
