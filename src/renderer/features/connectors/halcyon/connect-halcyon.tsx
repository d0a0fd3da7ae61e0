import { Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  connectHalcyon,
  HALCYON_REGIONS,
  type HalcyonRegion,
} from '../../../../shared/contract/halcyon.ts';
import { useCompanyMutation } from '../../../api/company-data.ts';
import { HALCYON_READS } from '../../../api/opportunities.ts';
import { Choice } from '../../../components/choice.tsx';
import { TextField, useForm } from '../../../components/form.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { connectOptions } from '../connect-options.ts';
import type { ConnectProps } from '../connect-props.ts';
import { REGION_NAMES } from './halcyon-details.tsx';
import { ReauthDialog } from './reauth-dialog.tsx';

const loginForm = connectHalcyon.input.omit({ region: true });

export function ConnectHalcyon(props: ConnectProps): ReactElement {
  return props.account ? (
    <ReauthDialog {...props} account={props.account} />
  ) : (
    <FirstLogin {...props} />
  );
}

function FirstLogin({ onConnected, onQuotaExceeded, onClose }: ConnectProps): ReactElement {
  const form = useForm(loginForm, { username: '', password: '', tenantId: '' });
  const [region, setRegion] = useState<HalcyonRegion>('us');
  const fail = (error: Error): void =>
    form.fail(error.message ? error : new Error('Failed to connect to Halcyon. Please try again.'));
  const connect = useCompanyMutation(
    connectHalcyon,
    connectOptions({ onConnected, onQuotaExceeded }, fail, HALCYON_READS),
  );
  return (
    <FormDialog
      title="Connect Halcyon"
      width={520}
      submitLabel="Connect"
      busy={connect.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => connect.mutate({ ...values, region }))}
    >
      <div>
        Use a service account with the ReadOnly role and no single sign-on. Halcyon has no API keys
        and its tokens last minutes, so Parapet keeps the password, encrypted.
      </div>
      <Field label="Region">
        <Choice
          value={region}
          options={HALCYON_REGIONS}
          label={(code) => REGION_NAMES[code]}
          onChange={setRegion}
        />
      </Field>
      <TextField label="Username" {...form.field('username')} />
      <TextField label="Password" type="password" {...form.field('password')} />
      <TextField
        label="Tenant ID (optional)"
        hint="For an account that can see several tenants. Halcyon support gives it out."
        {...form.field('tenantId')}
      />
    </FormDialog>
  );
}
