import { Field, makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { AwsAccess, getAwsSetup } from '../../../../shared/contract/aws.ts';
import type { RouteOutput } from '../../../../shared/contract/route.ts';
import { Choice } from '../../../components/choice.tsx';
import { TextField, type Form } from '../../../components/form.tsx';
import { Muted } from '../../../components/layout.tsx';
import { Notice } from '../../../components/states.tsx';
import type { AccessField, Connection } from './access-form.ts';

export type AwsSetup = RouteOutput<typeof getAwsSetup>;

export interface IdentityProps {
  type: AwsAccess['type'];
  setup: AwsSetup;
  form: Form<AccessField, Connection>;
}

const IDENTITIES: Record<AwsAccess['type'], string> = {
  profile: 'A named profile',
  ambient: "This computer's credentials",
  keys: 'Access keys',
};

const useStyles = makeStyles({ choices: { flexWrap: 'wrap' } });

export function IdentityChoice({
  types,
  isOnServer,
  value,
  onChange,
}: {
  types: AwsAccess['type'][];
  isOnServer?: boolean;
  value: AwsAccess['type'];
  onChange: (type: AwsAccess['type']) => void;
}): ReactElement {
  return (
    <RadioGroup
      aria-label="Credentials"
      layout="horizontal"
      className={useStyles().choices}
      value={value}
    >
      {types.map((type) => (
        <Radio
          key={type}
          value={type}
          label={isOnServer && type === 'ambient' ? 'This server' : IDENTITIES[type]}
          onChange={() => onChange(type)}
        />
      ))}
    </RadioGroup>
  );
}

/** The fields that say whose credentials Parapet starts from. */
export function IdentityFields({ type, setup, form }: IdentityProps): ReactElement {
  if (type === 'ambient' && setup.mayUseServerIdentity) {
    return (
      <Muted>
        No keys are stored: the role trusts this server, with your company's external id.
      </Muted>
    );
  }
  if (type === 'ambient') {
    return (
      <Muted>
        Whatever the AWS tools would use here: AWS_* variables, the default profile or an instance
        role.
      </Muted>
    );
  }
  if (type === 'keys') {
    return (
      <>
        <TextField label="Access key ID" {...form.field('accessKeyId')} />
        <TextField
          label="Secret access key"
          type="password"
          hint="Stored encrypted, and never shown again."
          {...form.field('secretAccessKey')}
        />
        <TextField
          label="Session token (optional)"
          type="password"
          hint="Only for temporary keys. Scans stop when they expire."
          {...form.field('sessionToken')}
        />
      </>
    );
  }
  if (setup.profiles.length === 0) {
    return (
      <Notice intent="info" title="This computer has no AWS profiles.">
        Make one with “aws configure” or “aws configure sso”, then open this dialog again.
      </Notice>
    );
  }
  const { name, value, error, onChange } = form.field('profile');
  const isSso = setup.profiles.some((profile) => profile.name === value && profile.isSso);
  return (
    <Field
      label="Profile"
      validationMessage={error}
      hint={
        isSso
          ? 'Sign in first with “aws sso login”, and again whenever that session ends.'
          : "From this computer's AWS configuration. Only its name is stored."
      }
    >
      <Choice
        name={name}
        value={value}
        options={setup.profiles.map((profile) => profile.name)}
        label={(each) =>
          setup.profiles.some((one) => one.name === each && one.isSso) ? `${each} (SSO)` : each
        }
        onChange={onChange}
      />
    </Field>
  );
}
