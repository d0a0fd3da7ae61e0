import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { listMembers, setMemberRole } from '../../../shared/contract/members.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { refreshSession } from '../../api/active-company.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useForm } from '../form.tsx';
import { FormDialog } from '../overlays.tsx';
import { accessEndOf, lastDayOf, RoleFields } from './role-field.tsx';

export type Person = RouteOutput<typeof listMembers>['members'][number];

export const nameOf = (person: Person): string => `${person.first_name} ${person.last_name}`.trim();

export function RoleDialog({
  person,
  isRoleFixed = false,
  onClose,
}: {
  person: Person;
  isRoleFixed?: boolean;
  onClose: () => void;
}): ReactElement {
  const [role, setRole] = useState(person.role);
  const form = useForm(z.object({ accessEndsAt: accessEndOf(role) }), {
    accessEndsAt: lastDayOf(person.accessEndsAt),
  });
  const save = useCompanyMutation(setMemberRole, {
    refreshes: [listMembers],
    onSuccess: () => {
      onClose();
      void refreshSession();
    },
    onError: form.fail,
  });
  return (
    <FormDialog
      title={`The ${isRoleFixed ? 'access' : 'role'} of ${nameOf(person)}`}
      width={472}
      submitLabel="Save"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((end) => save.mutate({ userId: person.userId, role, ...end }))}
    >
      <RoleFields role={role} isRoleFixed={isRoleFixed} field={form.field} onChange={setRole} />
    </FormDialog>
  );
}
