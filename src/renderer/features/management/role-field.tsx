import { Field } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { ROLE_LABELS, ROLES, type Role } from '../../../shared/domain/role.ts';
import { Choice } from '../../components/choice.tsx';

const MEANINGS: Record<Role, string> = {
  ADMIN: 'Sees every finding, connects accounts, exempts findings and manages members.',
  EMPLOYEE: 'Sees only their own tasks and account.',
  TRUST_MANAGE: 'For an auditor: confined to the Trust page.',
};

export function RoleField({
  value,
  onChange,
}: {
  value: Role;
  onChange: (role: Role) => void;
}): ReactElement {
  return (
    <Field label="Role" hint={MEANINGS[value]}>
      <Choice
        value={value}
        options={ROLES}
        label={(role) => ROLE_LABELS[role]}
        onChange={onChange}
      />
    </Field>
  );
}
