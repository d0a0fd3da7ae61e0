import { Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  getOAuthSetup,
  saveOAuthApp,
  VENDOR_NAMES,
  VENDOR_OF,
  type AppReach,
  type OAuthSetup,
  type SignInPlatformCode,
} from '../../../shared/contract/oauth.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { Choice } from '../choice.tsx';
import { TextField, useForm } from '../form.tsx';
import { FormDialog } from '../overlays.tsx';
import { AppSteps } from './app-steps.tsx';

export const REACH_LABELS: Record<AppReach, string> = {
  server: 'All companies',
  clients: 'The provider and all its clients',
  company: 'This company only',
};

const appForm = saveOAuthApp.input.pick({ clientId: true, clientSecret: true, tenant: true });

/** Leads through registering an OAuth app, then has the server test and save it. */
export function AppGuide({
  platform,
  setup,
  onSaved,
  onClose,
}: {
  platform: SignInPlatformCode;
  setup: OAuthSetup;
  onSaved: () => void;
  onClose: () => void;
}): ReactElement {
  const vendor = VENDOR_OF[platform];
  const saved = setup.app?.isManagedByCaller ? setup.app : undefined;
  // An Internal Google client refuses the accounts of every other company.
  const usual = vendor === 'google' ? 'company' : (setup.reaches[0] ?? 'company');
  const [reach, setReach] = useState(saved?.reach ?? usual);
  const form = useForm(appForm, {
    clientId: saved?.clientId ?? '',
    clientSecret: '',
    tenant: saved?.tenant ?? '',
  });
  const save = useCompanyMutation(saveOAuthApp, {
    refreshes: [getOAuthSetup],
    onSuccess: onSaved,
    onError: form.fail,
  });
  const needsSecret = setup.isWebRedirect || vendor === 'google';
  return (
    <FormDialog
      title={`Register Parapet with ${VENDOR_NAMES[vendor]}`}
      width={640}
      submitLabel="Test and save"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) => save.mutate({ ...values, vendor, reach }))}
    >
      <div>
        Parapet signs in through an OAuth app of your own, so that nobody else stands between you
        and {VENDOR_NAMES[vendor]}. You do this once.
      </div>
      <AppSteps platform={platform} setup={setup} />
      <TextField label="Client ID" {...form.field('clientId')} />
      {(needsSecret || vendor === 'microsoft') && (
        <TextField
          label={needsSecret ? 'Client secret' : 'Client secret (for consent links)'}
          type="password"
          autoComplete="new-password"
          hint={saved?.hasSecret ? 'Leave it empty to keep the saved one.' : undefined}
          {...form.field('clientSecret')}
        />
      )}
      {vendor === 'microsoft' && (
        <TextField label="Tenant ID (for a single-tenant app)" {...form.field('tenant')} />
      )}
      {setup.reaches.length > 1 && (
        <Field label="Use it for">
          <Choice
            value={reach}
            options={setup.reaches}
            label={(value) => REACH_LABELS[value]}
            onChange={setReach}
          />
        </Field>
      )}
    </FormDialog>
  );
}
