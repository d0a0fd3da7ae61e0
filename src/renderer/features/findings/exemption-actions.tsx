import dayjs from 'dayjs';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import {
  acceptFindings,
  exemptionReason,
  restoreFindings,
} from '../../../shared/contract/findings.ts';
import { counted } from '../../../shared/counted.ts';
import { CallError } from '../../api/call.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { TextAreaField, TextField, useForm } from '../../components/form.tsx';
import { isoDay } from '../../components/format.ts';
import { FormDialog } from '../../components/overlays.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { SelectionButton, type ActionDialogProps, type ActionProps } from './selection.tsx';

const exemptionForm = z.object({
  reason: exemptionReason,
  // An exemption lasts through the chosen day, where the user is.
  expiresAt: z
    .string()
    .refine((day) => !day || z.iso.date().safeParse(day).success, 'Enter a valid date.')
    .refine((day) => !day || !dayjs(day).isBefore(dayjs(), 'day'), 'Choose today or a later day.')
    .transform((day) => (day ? dayjs(day).endOf('day').toISOString() : undefined)),
});

export function AcceptButton(props: ActionProps): ReactElement {
  return (
    <SelectionButton {...props} Dialog={AcceptDialog}>
      Accept
    </SelectionButton>
  );
}

function AcceptDialog({ selection, onDone, onClose }: ActionDialogProps): ReactElement {
  const { notify } = useNotify();
  const { scope, findings, count } = selection;
  const [dateInput, setDateInput] = useState<HTMLInputElement | null>(null);
  const form = useForm(exemptionForm, { reason: '', expiresAt: '' });
  const accept = useCompanyMutation(acceptFindings, {
    refreshes: FINDING_READS,
    onSuccess: () => {
      notify(
        'success',
        'The selected assets have been accepted, please find them in the "Exemptions" tab.',
      );
      onClose();
      onDone();
    },
    onError: form.fail,
  });

  function send({ reason, expiresAt }: z.output<typeof exemptionForm>): void {
    // A half-typed date reads as empty, which would make the exemption last for ever.
    if (dateInput?.validity.badInput) {
      return form.fail(
        new CallError({
          code: 'INVALID_INPUT',
          message: 'Finish the date, or clear it.',
          field: 'expiresAt',
        }),
      );
    }
    const { integrationId, ruleCode } = scope;
    accept.mutate(
      findings === 'all'
        ? { filter: { ...scope, reason }, expiresAt }
        : {
            ignoredAssets: findings.map((one) => ({
              externalId: one.asset_external_id,
              ruleCode,
              reason,
            })),
            integrationId,
            expiresAt,
          },
    );
  }

  return (
    <FormDialog
      title="Exemption Reason"
      width={698}
      submitLabel="Submit"
      busy={accept.isPending}
      error={form.error}
      onSubmit={form.submit(send)}
      onClose={onClose}
    >
      <TextAreaField
        label={`Why is the risk acceptable for ${counted(count, 'asset')}?`}
        hint="Exempted assets stop counting against the grade. The reason is kept with your name."
        {...form.field('reason')}
      />
      <TextField
        label="Expiry date (optional)"
        hint="After this day, those that still fail are non-compliant again."
        type="date"
        ref={setDateInput}
        min={isoDay()}
        {...form.field('expiresAt')}
      />
    </FormDialog>
  );
}

export function RestoreButton({ selection, onDone }: ActionProps): ReactElement {
  const { notify, notifyError } = useNotify();
  const { scope, findings, count } = selection;
  const restore = useCompanyMutation(restoreFindings, {
    refreshes: FINDING_READS,
    onSuccess: () => {
      notify(
        'success',
        'The selected assets have been restored, please find them in the "Non-Compliant" tab.',
      );
      onDone();
    },
    onError: notifyError,
  });
  return (
    <BusyButton
      busy={restore.isPending}
      disabled={count === 0}
      onClick={() =>
        restore.mutate(
          findings === 'all'
            ? { filter: scope }
            : { ids: findings.map(({ id }) => id), integrationId: scope.integrationId },
        )
      }
    >
      Restore
    </BusyButton>
  );
}
