import { Field } from '@fluentui/react-components';
import dayjs from 'dayjs';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { ROLE_LABELS, ROLES, type Role } from '../../../shared/domain/role.ts';
import { Choice } from '../choice.tsx';
import { TextField, type Form } from '../form.tsx';
import { dateTime, isoDay } from '../format.ts';

const USUAL_DAYS = 30;

const MEANINGS: Record<Role, string> = {
  ADMIN: 'Sees every finding, connects accounts, exempts findings and manages members.',
  EMPLOYEE: 'Sees only their own tasks and account.',
  TRUST_MANAGE: 'For an auditor: sees the trust report and nothing else, until an end date.',
};

/** Only an auditor has a last day, and it lasts to its end in the user's own time. */
export function accessEndOf(role: Role): z.ZodType<string | null, string> {
  if (role !== 'TRUST_MANAGE') return z.string().transform(() => null);
  return z.iso
    .date('End date is required!')
    .transform((day) => dayjs(day).endOf('day').toISOString());
}

/** What the field starts with: the present end, while that lies ahead. */
export function lastDayOf(endsAt?: string | null): string {
  const end = dayjs(endsAt ?? 0);
  return isoDay(end.isAfter(dayjs()) ? end : dayjs().add(USUAL_DAYS, 'day'));
}

export function untilInWords({ accessEndsAt }: { accessEndsAt: string | null }): string {
  return accessEndsAt ? `Access until ${dateTime(accessEndsAt)}` : 'No end date';
}

export function RoleFields({
  role,
  isRoleFixed,
  field,
  onChange,
}: Pick<Form<'accessEndsAt', unknown>, 'field'> & {
  role: Role;
  isRoleFixed: boolean;
  onChange: (role: Role) => void;
}): ReactElement {
  return (
    <>
      {!isRoleFixed && (
        <Field label="Role" hint={MEANINGS[role]}>
          <Choice
            value={role}
            options={ROLES}
            label={(each) => ROLE_LABELS[each]}
            onChange={onChange}
          />
        </Field>
      )}
      {role === 'TRUST_MANAGE' && (
        <TextField
          label="Last day of access"
          hint="After it they are removed, as is their account unless they belong to another company."
          type="date"
          min={isoDay()}
          {...field('accessEndsAt')}
        />
      )}
    </>
  );
}
