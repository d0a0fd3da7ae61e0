import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { inviteMember, listMembers } from '../../../shared/contract/members.ts';
import type { Role } from '../../../shared/domain/role.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { InviteOutcome, UnsharedNotice } from '../../components/invite-notes.tsx';
import { FormDialog, Modal } from '../../components/overlays.tsx';
import { RoleField } from './role-field.tsx';

export interface Invitee {
  email: string;
  role: Role;
}

const emailForm = inviteMember.input.pick({ email: true });

export function InviteDialog({
  invitee,
  onClose,
}: {
  invitee: Invitee;
  onClose: () => void;
}): ReactElement {
  const [role, setRole] = useState(invitee.role);
  const form = useForm(emailForm, { email: invitee.email });
  const invite = useCompanyMutation(inviteMember, { refreshes: [listMembers], onError: form.fail });
  if (invite.data) {
    const done = (
      <Button type="submit" appearance="primary">
        Done
      </Button>
    );
    return (
      <Modal title="Invited" width={560} onClose={onClose} onSubmit={onClose} actions={done}>
        <InviteOutcome email={invite.variables.email} invite={invite.data} />
      </Modal>
    );
  }
  return (
    <FormDialog
      title="Invite a colleague or auditor"
      width={560}
      submitLabel="Invite"
      busy={invite.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ email }) => invite.mutate({ email, role }))}
    >
      <TextField label="Email" type="email" {...form.field('email')} />
      <RoleField value={role} onChange={setRole} />
      <UnsharedNotice />
    </FormDialog>
  );
}
