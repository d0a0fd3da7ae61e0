import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { inviteMember, listMembers } from '../../../shared/contract/members.ts';
import type { Role } from '../../../shared/domain/role.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { TextField, useForm } from '../form.tsx';
import { InviteOutcome, UnsharedNotice } from '../invite-notes.tsx';
import { FormDialog, Modal } from '../overlays.tsx';
import { accessEndOf, lastDayOf, RoleFields } from './role-field.tsx';

export interface Invitee {
  email: string;
  role: Role;
  accessEndsAt?: string | null;
}

const emailForm = inviteMember.input.pick({ email: true });

export function InviteDialog({
  invitee,
  isRoleFixed = false,
  onClose,
}: {
  invitee: Invitee;
  isRoleFixed?: boolean;
  onClose: () => void;
}): ReactElement {
  const [role, setRole] = useState(invitee.role);
  const form = useForm(emailForm.extend({ accessEndsAt: accessEndOf(role) }), {
    email: invitee.email,
    accessEndsAt: lastDayOf(invitee.accessEndsAt),
  });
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
      title={isRoleFixed ? 'Invite an auditor' : 'Invite a colleague or auditor'}
      width={560}
      submitLabel="Invite"
      busy={invite.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => invite.mutate({ ...values, role }))}
    >
      <TextField label="Email" type="email" {...form.field('email')} />
      <RoleFields role={role} isRoleFixed={isRoleFixed} field={form.field} onChange={setRole} />
      <UnsharedNotice invitee={role} />
    </FormDialog>
  );
}
