import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  connectAppOnly,
  createConsentLink,
  getOAuthSetup,
  withdrawConsentLink,
} from '../../../../shared/contract/oauth.ts';
import { useCompanyMutation } from '../../../api/company-data.ts';
import { BusyButton } from '../../../components/buttons.tsx';
import { TextField, useForm } from '../../../components/form.tsx';
import { dateTime } from '../../../components/format.ts';
import { Muted, Row, Section } from '../../../components/layout.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { SecretText } from '../../../components/secret-text.tsx';
import { connectOptions } from '../connect-options.ts';
import { PermissionList } from './permission-list.tsx';
import type { SetupProps } from './sign-in-dialog.tsx';

/** Microsoft 365 with nobody signed in: the tenant's admin consents through a link. */
export function ConsentDialog({
  setup,
  header,
  account,
  onConnected,
  onQuotaExceeded,
  onClose,
}: SetupProps): ReactElement {
  const form = useForm(createConsentLink.input, {
    tenant: account?.accountId ?? setup.consentLinks[0]?.tenant ?? '',
  });
  const changing = { refreshes: [getOAuthSetup], onError: form.fail };
  const create = useCompanyMutation(createConsentLink, changing);
  const withdraw = useCompanyMutation(withdrawConsentLink, changing);
  const connect = useCompanyMutation(
    connectAppOnly,
    connectOptions({ onConnected, onQuotaExceeded }, form.fail, [getOAuthSetup]),
  );
  return (
    <FormDialog
      title={account ? `Re-authenticate ${account.name}` : 'Connect Microsoft 365'}
      width={640}
      submitLabel="Check and connect"
      busy={connect.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(connect.mutate)}
      actions={
        <BusyButton busy={create.isPending} onClick={form.submit(create.mutate)}>
          Make the link
        </BusyButton>
      }
    >
      {header}
      <div>
        Send a link to a Global Administrator of the tenant. Once they have accepted, connect it
        here. Scans then need nobody&apos;s sign-in, and read inbox rules too.
      </div>
      <TextField
        label="Tenant ID or domain"
        placeholder="example.onmicrosoft.com"
        {...form.field('tenant')}
      />
      {setup.consentLinks.map(({ tenant, url, createdAt }) => (
        <Section key={tenant} title={`Waiting for ${tenant}`}>
          <SecretText label={`the link for ${tenant}`} text={url} />
          <Row spread wrap>
            <Muted>
              Made {dateTime(createdAt)}.{' '}
              {setup.isWebRedirect
                ? 'The tenant connects by itself when they accept.'
                : 'Tell them that it ends on a blank page of Microsoft’s.'}
            </Muted>
            <Button
              size="small"
              aria-label={`Stop waiting for ${tenant}`}
              onClick={() => withdraw.mutate({ tenant })}
            >
              Stop waiting
            </Button>
          </Row>
        </Section>
      ))}
      <PermissionList permissions={setup.permissions} />
    </FormDialog>
  );
}
