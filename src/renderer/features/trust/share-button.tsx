import { Button, Field, Input, Tooltip } from '@fluentui/react-components';
import { ShareRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { getTrustAccess, shareTrustReport } from '../../../shared/contract/trust.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useSession } from '../../api/session.ts';
import { CopyButton, SubscribedButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { inviteUrl } from '../../components/invite-notes.tsx';
import { FormDialog, Modal } from '../../components/overlays.tsx';
import { Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function ShareButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const button = { appearance: 'primary', icon: <ShareRegular />, children: 'Share' } as const;
  if (useSession().company.isSample) {
    return (
      <Tooltip
        content="A sample company is not shared with real people."
        relationship="description"
      >
        <Button {...button} disabledFocusable />
      </Tooltip>
    );
  }
  return (
    <>
      <SubscribedButton {...button} onClick={() => setOpen(true)} />
      {isOpen && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { notify } = useNotify();
  const server = useServerInfo().data;
  const form = useForm(shareTrustReport.input, { email: '' });
  const share = useCompanyMutation(shareTrustReport, {
    refreshes: [getTrustAccess],
    onSuccess: ({ status, link }) => {
      if (link !== null) return;
      const next =
        status === 'waiting' ? 'It opens by the link that was mailed to them.' : undefined;
      notify('success', "Your company's security report has been shared successfully.", next);
      onClose();
    },
    onError: form.fail,
  });
  const dialog = { title: 'Report Sharing', width: 520, onClose };
  if (share.data?.link) {
    const url = inviteUrl(share.data.link);
    const done = (
      <Button type="submit" appearance="primary">
        Done
      </Button>
    );
    return (
      <Modal {...dialog} onSubmit={onClose} actions={done}>
        <Notice intent="info" title={`Send this link to ${share.variables.email}.`}>
          Nothing shows yet that the account belongs to that address, so the report opens only by
          the link. {share.data.mail.error}
        </Notice>
        <Field label="Share link" hint="It works once, for seven days, and is not shown again.">
          <Input
            readOnly
            value={url}
            contentAfter={<CopyButton label="Copy the link" text={url} />}
          />
        </Field>
      </Modal>
    );
  }
  return (
    <FormDialog
      {...dialog}
      submitLabel="Share"
      busy={share.isPending}
      error={form.error}
      onSubmit={form.submit(share.mutate)}
    >
      <TextField
        label="Email"
        type="email"
        hint="An admin of another company on this server. They see the report as it changes, until you revoke it."
        {...form.field('email')}
      />
      {server && (!server.isShared || server.isForEmployeesOnly) && (
        <Notice intent="info" title="No other company can reach this server.">
          To hand the report to someone elsewhere, download the PDF or the audit pack.
        </Notice>
      )}
    </FormDialog>
  );
}
