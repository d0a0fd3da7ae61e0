import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  connectAws,
  getAwsSetup,
  validateAws,
  type AwsAccess,
} from '../../../../shared/contract/aws.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import type { RouteOutput } from '../../../../shared/contract/route.ts';
import { useAccounts } from '../../../api/accounts.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { ScheduleField } from '../../../components/accounts/schedule-field.tsx';
import { TextField, useForm } from '../../../components/form.tsx';
import { Muted, Stack } from '../../../components/layout.tsx';
import { FormDialog, Modal } from '../../../components/overlays.tsx';
import { Notice, Pending } from '../../../components/states.tsx';
import { givenLabel, labelForm } from '../../../components/accounts/account-dialogs.tsx';
import { Tabs } from '../../../components/tabs.tsx';
import { connectOptions } from '../connect-options.ts';
import type { ConnectProps } from '../connect-props.ts';
import { connectionSchema, type Connection, type Method } from './access-form.ts';
import { IdentityChoice, IdentityFields, type AwsSetup } from './identity-fields.tsx';
import { choiceOf, regionMistake, RegionPicker } from './region-picker.tsx';
import { RoleFields } from './role-fields.tsx';

const WIDTH = 640;

const METHODS: [Method, string, string][] = [
  ['role', 'Role', 'Recommended: a read-only role that you can revoke in AWS at any time.'],
  [
    'profile',
    'Profile',
    'Quickest, if this computer already signs in to AWS. SSO profiles work too.',
  ],
  [
    'keys',
    'Keys',
    'The keys of an IAM user with read-only access, such as the SecurityAudit policy.',
  ],
];

export function ConnectAwsDialog(props: ConnectProps): ReactElement | null {
  const setup = useCompanyQuery(getAwsSetup, {}, { gcTime: 0 });
  if (setup.data) return <AccessStep {...props} setup={setup.data} />;
  if (!setup.error) return null;
  return (
    <Modal title={titleOf(props.account)} width={WIDTH} onClose={props.onClose}>
      <Pending label="Loading" queries={[setup]} />
    </Modal>
  );
}

function titleOf(account: IntegrationAccount | undefined): string {
  return account ? `Re-authenticate ${account.name}` : 'Connect AWS';
}

/** The saved way in, if this user may still use it; else the likeliest. */
function firstIdentity(
  setup: AwsSetup,
  account: IntegrationAccount | undefined,
): AwsAccess['type'] {
  if (setup.mayUseServerIdentity) return account?.access.type === 'keys' ? 'keys' : 'ambient';
  if (!setup.mayUseLocalCredentials) return 'keys';
  const saved = (['keys', 'profile', 'ambient'] as const).find(
    (type) => type === account?.access.type,
  );
  if (saved) return saved;
  return setup.profiles.length > 0 ? 'profile' : 'keys';
}

function firstMethod(type: AwsAccess['type'], account: IntegrationAccount | undefined): Method {
  if (!account || account.access.roleArn) return 'role';
  return type === 'keys' ? 'keys' : 'profile';
}

/** The chosen identity, or the nearest that the method's tab offers. */
function identityFor(
  method: Method,
  chosen: AwsAccess['type'],
  setup: AwsSetup,
): AwsAccess['type'] {
  if (method === 'keys') return 'keys';
  if (method === 'role' || chosen !== 'keys') return chosen;
  return setup.profiles.length > 0 ? 'profile' : 'ambient';
}

function AccessStep({ setup, ...props }: ConnectProps & { setup: AwsSetup }): ReactElement {
  const { account, onClose } = props;
  const [chosenType, setType] = useState(firstIdentity(setup, account));
  const [method, setMethod] = useState(
    setup.mayUseServerIdentity && chosenType !== 'keys' ? 'role' : firstMethod(chosenType, account),
  );
  const type = identityFor(method, chosenType, setup);
  const profile =
    setup.profiles.find(({ name }) => name === account?.access.profile) ?? setup.profiles[0];
  const form = useForm(connectionSchema(type, method === 'role'), {
    profile: profile?.name ?? '',
    accessKeyId: '',
    secretAccessKey: '',
    sessionToken: '',
    userArn: account?.access.roleArn ?? '',
    external_id: account?.access.externalId ?? setup.externalId,
  });
  const validate = useCompanyMutation(validateAws, { onError: form.fail });
  const [connection, setConnection] = useState<Connection>();

  if (validate.data && connection) {
    return (
      <ScopeStep
        {...props}
        connection={connection}
        identity={validate.data}
        onBack={validate.reset}
      />
    );
  }
  const methods = METHODS.filter(([value]) => value !== 'profile' || setup.mayUseLocalCredentials);
  return (
    <FormDialog
      title={titleOf(account)}
      width={WIDTH}
      submitLabel="Validate"
      busy={validate.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => {
        setConnection(values);
        validate.mutate(values);
      })}
    >
      <Stack gap="s">
        <Tabs
          label="How to connect"
          ruled
          tabs={methods.map(([key, label]) => ({ key, label }))}
          value={method}
          onChange={(key) => {
            setMethod(key);
            form.clearErrors();
          }}
        />
        <Muted>{methods.find(([value]) => value === method)?.[2]}</Muted>
      </Stack>
      {method === 'role' ? (
        <RoleFields type={type} setup={setup} form={form} onTypeChange={setType} />
      ) : (
        <Stack gap="m">
          {method === 'profile' && (
            <IdentityChoice types={['profile', 'ambient']} value={type} onChange={setType} />
          )}
          <IdentityFields type={type} setup={setup} form={form} />
        </Stack>
      )}
    </FormDialog>
  );
}

function ScopeStep({
  account,
  connection,
  identity,
  onBack,
  onConnected,
  onQuotaExceeded,
  onClose,
}: ConnectProps & {
  connection: Connection;
  identity: RouteOutput<typeof validateAws>;
  onBack: () => void;
}): ReactElement {
  const accounts = useAccounts().data;
  const [known] = useState(
    account ??
      accounts?.find((one) => one.platform === 'AWS' && one.accountId === identity.accountId),
  );
  const form = useForm(labelForm, { name: givenLabel(known) });
  const [regions, setRegions] = useState(choiceOf(known?.regions));
  const [scanEveryHours, setSchedule] = useState(known?.scanEveryHours ?? 24);
  const connect = useCompanyMutation(
    connectAws,
    connectOptions({ onConnected, onQuotaExceeded }, form.fail),
  );
  const isOtherAccount = known !== undefined && known.accountId !== identity.accountId;
  return (
    <FormDialog
      title={titleOf(account)}
      width={WIDTH}
      submitLabel="Connect and scan"
      busy={connect.isPending}
      error={form.error}
      onClose={onClose}
      actions={<Button onClick={onBack}>Back</Button>}
      onSubmit={form.submit(({ name }) => {
        const mistake = regionMistake(regions);
        if (mistake) return form.fail(mistake);
        connect.mutate({
          ...connection,
          detailed_value: { ...connection.detailed_value, regions: regions ?? [] },
          accountId: known?.accountId ?? identity.accountId,
          name,
          scanEveryHours,
        });
      })}
    >
      <Notice
        intent={isOtherAccount ? 'warning' : 'success'}
        title={`Reached account ${identity.accountId}`}
      >
        as {identity.principalArn}.{' '}
        {known &&
          (isOtherAccount
            ? `That is not ${known.accountId}: go back and give its credentials.`
            : 'It is already connected, and keeps its findings and exemptions.')}
      </Notice>
      <RegionPicker enabled={identity.regions} value={regions} onChange={setRegions} />
      <TextField label="Label (optional)" placeholder="Production" {...form.field('name')} />
      <ScheduleField value={scanEveryHours} onChange={setSchedule} />
    </FormDialog>
  );
}
