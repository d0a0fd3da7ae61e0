import { Checkbox, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Permission } from '../../../../shared/contract/oauth.ts';
import { Muted, Section, Stack } from '../../../components/layout.tsx';

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyle: 'none', display: 'grid', gap: tokens.spacingVerticalS },
});

function Explained({ permission: { name, why } }: { permission: Permission }): ReactElement {
  return (
    <Stack>
      {why}
      <Muted>{name.split('/').at(-1)}</Muted>
    </Stack>
  );
}

export function PermissionList({
  permissions,
}: {
  permissions: readonly Permission[];
}): ReactElement {
  return (
    <Section title="What Parapet asks to read">
      <ul className={useStyles().list}>
        {permissions.map((permission) => (
          <li key={permission.name}>
            <Explained permission={permission} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function OptionalPermissions({
  permissions,
  chosen,
  onChange,
}: {
  permissions: readonly Permission[];
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}): ReactElement | null {
  if (permissions.length === 0) return null;
  return (
    <Section title="Optional: without it, its rules are not checked">
      {permissions.map((permission) => (
        <Checkbox
          key={permission.name}
          label={{ children: <Explained permission={permission} /> }}
          checked={chosen.includes(permission.name)}
          onChange={(_, { checked }) =>
            onChange(
              checked
                ? [...chosen, permission.name]
                : chosen.filter((name) => name !== permission.name),
            )
          }
        />
      ))}
    </Section>
  );
}
