import type { ReactElement } from 'react';
import { getHalcyonStatus, reauthHalcyon } from '../../../../shared/contract/halcyon.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { HALCYON_READS } from '../../../api/opportunities.ts';
import { TextField, useForm } from '../../../components/form.tsx';
import { Muted } from '../../../components/layout.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { Notice } from '../../../components/states.tsx';
import { useNotify } from '../../../components/use-notify.tsx';
import type { ConnectProps } from '../connect-props.ts';

const loginForm = reauthHalcyon.input.omit({ id: true });

export function ReauthDialog({
  account,
  onConnected,
  onClose,
}: ConnectProps & { account: IntegrationAccount }): ReactElement {
  const { notify } = useNotify();
  const status = useCompanyQuery(getHalcyonStatus, { id: account.id }).data;
  const form = useForm(loginForm, { username: status?.username ?? '', password: '' });
  const reauth = useCompanyMutation(reauthHalcyon, {
    refreshes: [...ACCOUNT_READS, ...HALCYON_READS],
    onSuccess: (saved) =>
      saved.id
        ? onConnected(saved)
        : form.fail(new Error('Re-authentication failed. Please try again.')),
    onError: (error) => {
      notify(
        'error',
        'Re-authentication failed',
        error.message || 'An error occurred during re-authentication.',
      );
      form.fail(
        error.message
          ? error
          : new Error('Failed to re-authenticate with Halcyon. Please try again.'),
      );
    },
  });
  return (
    <FormDialog
      title="Re-authenticate Halcyon"
      width={520}
      submitLabel={reauth.isPending ? 'Authenticating...' : 'Re-authenticate'}
      busy={reauth.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => reauth.mutate({ id: account.id, ...values }))}
    >
      <div>
        {status?.requiresReauth === false
          ? 'Enter the username and password that Parapet is to use from now on.'
          : 'Your Halcyon session has expired. Please enter your credentials to continue accessing Halcyon services.'}
      </div>
      {status?.isRoleTooLow && (
        <Notice intent="warning" title="The account’s role may be too low.">
          Halcyon took the password and then refused to answer. The account needs ReadOnly or higher
          in this tenant.
        </Notice>
      )}
      <TextField label="Username" {...form.field('username')} />
      <TextField label="Password" type="password" {...form.field('password')} />
      <Muted>For the tenant {account.name}.</Muted>
    </FormDialog>
  );
}
