import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  launchChecklist,
  namedAccount,
  namedPlatform,
  type ChecklistTemplate,
} from '../../../shared/contract/checklists.ts';
import { CallError } from '../../api/call.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { checklistPage } from '../../components/overlay-params.ts';
import { FormDialog } from '../../components/overlays.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { CHECKLIST_READS } from './use-draft.ts';

export function LaunchDialog({
  template: { checklistPlatform, name },
  onClose,
}: {
  template: ChecklistTemplate;
  onClose: () => void;
}): ReactElement {
  const navigate = useNavigate();
  const { notify } = useNotify();
  const isGeneric = checklistPlatform === 'GENERIC';
  const form = useForm(isGeneric ? namedPlatform : namedAccount, {
    accountId: '',
    platformName: '',
    platformUrl: '',
  });
  const launch = useCompanyMutation(launchChecklist, {
    refreshes: CHECKLIST_READS,
    onSuccess: ({ data }) => {
      notify('success', 'Launched checklist!');
      void navigate(checklistPage(data.integrationId), { replace: true });
    },
    onError: (error) => {
      form.fail(error);
      if (!(error instanceof CallError && error.field)) notify('error', 'Something went wrong!');
    },
  });
  return (
    <FormDialog
      title={`Launch the ${name} checklist`}
      width={472}
      submitLabel="Launch"
      busy={launch.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => launch.mutate({ ...values, checklistPlatform }))}
    >
      <TextField
        label="Account Name"
        hint="Your name for the account or site that you will assess."
        {...form.field('accountId')}
      />
      {isGeneric && (
        <>
          <TextField label="Platform name" {...form.field('platformName')} />
          <TextField
            label="Platform website"
            placeholder="https://example.com"
            hint="Only shown as a link. Parapet never contacts it."
            {...form.field('platformUrl')}
          />
        </>
      )}
    </FormDialog>
  );
}
