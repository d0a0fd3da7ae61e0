import { Button, Checkbox } from '@fluentui/react-components';
import dayjs from 'dayjs';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { getTrainingPolicy } from '../../../shared/contract/training-policy.ts';
import { scheduleLessons, setStartDate } from '../../../shared/contract/training.ts';
import { periodsAfter } from '../../../shared/domain/training.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { date, isoDay } from '../../components/format.ts';
import { Fact, Facts } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import type { ManagedVideo } from './lesson-item.tsx';
import { TRAINING_READS } from './reads.ts';

interface DialogProps {
  programId: string;
  onClose: () => void;
}

const STARTS_AT_HOUR = 8;

/** In the admin's own morning, or at once if that is today. */
function startOn(day: string): string {
  const morning = dayjs(day).hour(STARTS_AT_HOUR);
  return (morning.isSame(dayjs(), 'day') ? dayjs() : morning).format();
}

const dated = z.object({ startDate: z.iso.date('Enter a date.').transform(startOn) });

const dayField = (time?: string | null): { startDate: string } => ({
  startDate: isoDay(time ?? undefined),
});

export function ScheduleDialog({
  programId,
  videos,
  onClose,
}: DialogProps & { videos: ManagedVideo[] }): ReactElement {
  const form = useForm(dated, dayField());
  const frequency = useCompanyQuery(getTrainingPolicy, {}).data?.data?.FREQUENCY;
  const save = useCompanyMutation(scheduleLessons, {
    refreshes: TRAINING_READS,
    onSuccess: onClose,
    onError: form.fail,
  });
  const first = dated.safeParse(form.values).data?.startDate;
  return (
    <FormDialog
      title="Schedule lessons"
      width={472}
      submitLabel="Schedule"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => save.mutate({ programId, ...values }))}
    >
      <TextField
        label="First start date"
        type="date"
        hint={`The rest follow ${frequency}, as your policy says.`}
        {...form.field('startDate')}
      />
      {first && frequency && (
        <Facts>
          {videos
            .filter(({ hasStarted }) => !hasStarted)
            .map(({ videoId, title }, index) => (
              <Fact key={videoId} label={date(periodsAfter(first, index, frequency))}>
                {title}
              </Fact>
            ))}
        </Facts>
      )}
    </FormDialog>
  );
}

export function StartDateDialog({
  programId,
  video,
  onClose,
}: DialogProps & { video: ManagedVideo }): ReactElement {
  const form = useForm(dated, dayField(video.startDate));
  const [isRepeat, setRepeat] = useState(false);
  const save = useCompanyMutation(setStartDate, {
    refreshes: TRAINING_READS,
    onSuccess: onClose,
    onError: form.fail,
  });
  // Saving it unchanged must not restart anyone's time.
  const isSameDay =
    video.startDate !== null && form.values.startDate === dayField(video.startDate).startDate;
  const lesson = { programId, videoId: video.videoId };
  return (
    <FormDialog
      title={video.title}
      width={472}
      submitLabel="Save"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) =>
        save.mutate({
          ...lesson,
          startDate: isSameDay ? video.startDate : values.startDate,
          isRepeat,
        }),
      )}
      actions={
        video.startDate !== null && (
          <Button onClick={() => save.mutate({ ...lesson, startDate: null })}>Clear date</Button>
        )
      }
    >
      <TextField
        label="Start date"
        type="date"
        hint="Learners are told on that day. A date in the past counts from now."
        {...form.field('startDate')}
      />
      {video.passed > 0 && (
        <Checkbox
          label="Have everyone take it again. Earlier passes stay in the records."
          checked={isRepeat}
          onChange={(_, { checked }) => setRepeat(checked === true)}
        />
      )}
    </FormDialog>
  );
}
