import { Button } from '@fluentui/react-components';
import { EditRegular, PlugDisconnectedRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  disconnectIntegration,
  updateIntegration,
  type IntegrationAccount,
} from '../../../shared/contract/integrations.ts';
import { isImported, PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { cureOf } from '../../api/call.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { ScheduleField } from './schedule-field.tsx';
import { TextField, useForm } from '../form.tsx';
import { accountLabel } from '../format.ts';
import { FormDialog } from '../overlays.tsx';
import { Notice } from '../states.tsx';
import { useNotify } from '../use-notify.tsx';

export interface AccountDialogProps {
  account: IntegrationAccount;
  onClose: () => void;
}

export const labelForm = updateIntegration.input.pick({ name: true });

/** The label that the user gave, or nothing when the name is only the account id. */
export function givenLabel(account: IntegrationAccount | undefined): string {
  return account && account.name !== account.accountId ? account.name : '';
}

export function EditButton({ account }: { account: IntegrationAccount }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" icon={<EditRegular fontSize={16} />} onClick={() => setOpen(true)}>
        Edit
      </Button>
      {isOpen && <EditDialog account={account} onClose={() => setOpen(false)} />}
    </>
  );
}

export function DisconnectButton({
  account,
  label = 'Disconnect',
  className,
}: {
  account: IntegrationAccount;
  label?: string;
  className?: string;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        size="small"
        appearance="subtle"
        className={className}
        icon={<PlugDisconnectedRegular fontSize={16} />}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {isOpen && <DisconnectDialog account={account} onClose={() => setOpen(false)} />}
    </>
  );
}

function EditDialog({ account, onClose }: AccountDialogProps): ReactElement {
  const companyId = useSession().company.id;
  const form = useForm(labelForm, { name: givenLabel(account) });
  const [scanEveryHours, setSchedule] = useState(account.scanEveryHours);
  const update = useCompanyMutation(updateIntegration, {
    refreshes: ACCOUNT_READS,
    onSuccess: onClose,
    onError: form.fail,
  });
  return (
    <FormDialog
      title={`Edit ${account.name}`}
      width={472}
      submitLabel="Save"
      busy={update.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ name }) =>
        update.mutate({ companyId, id: account.id, name, scanEveryHours }),
      )}
    >
      <TextField label="Label (optional)" placeholder="Production" {...form.field('name')} />
      {!isImported(account.platform) && (
        <ScheduleField value={scanEveryHours} onChange={setSchedule} />
      )}
    </FormDialog>
  );
}

function wayBack({ platform, accountId, site }: IntegrationAccount): string {
  if (isImported(platform)) return 'Your files are untouched, and you can import them again.';
  if (site?.isFromAws) {
    return 'It comes back with the next scan of its AWS account, unless you turn that off under Connectors.';
  }
  const place =
    platform === 'SWEEPER' || platform === 'EMAIL_DNS' ? accountId : PLATFORM_NAMES[platform];
  return `Your data stays safe on ${place}, and you can reconnect the account at any time.`;
}

function DisconnectDialog({ account, onClose }: AccountDialogProps): ReactElement {
  const { company } = useSession();
  const { notify } = useNotify();
  const disconnect = useCompanyMutation(disconnectIntegration, {
    refreshes: ACCOUNT_READS,
    onSuccess: () => {
      notify('success', 'Disconnect successfully!');
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Disconnect ${accountLabel(account)}?`}
      width={698}
      submitLabel="Disconnect"
      busy={disconnect.isPending}
      error={null}
      onClose={onClose}
      onSubmit={() => disconnect.mutate({ companyId: company.id, id: account.id })}
    >
      <Notice
        intent="warning"
        title="All of this account's data will be deleted in Parapet after disconnecting."
      >
        That includes its assets, findings, exemptions and history.
      </Notice>
      <div>{wayBack(account)} </div>
      {disconnect.error && (
        <Notice intent="error" title="Something went wrong!">
          {disconnect.error.message} {cureOf(disconnect.error)}
        </Notice>
      )}
    </FormDialog>
  );
}
