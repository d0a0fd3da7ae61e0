import type { ReactElement } from 'react';
import { addMailDomain } from '../../../../shared/contract/domains.ts';
import {
  dkimSelectors,
  type IntegrationAccount,
} from '../../../../shared/contract/integrations.ts';
import { useCompanyMutation } from '../../../api/company-data.ts';
import { TextField, useForm } from '../../../components/form.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { connectOptions } from '../connect-options.ts';
import type { ConnectProps } from '../connect-props.ts';
import { ListSetting, typedList } from '../list-setting.tsx';

const domainForm = addMailDomain.input.extend({ dkimSelectors: typedList.pipe(dkimSelectors) });

export function AddDomainDialog({
  account,
  onConnected,
  onQuotaExceeded,
  onClose,
}: ConnectProps): ReactElement {
  const form = useForm(domainForm, {
    domain: account?.accountId ?? '',
    dkimSelectors: account?.dkimSelectors.join(', ') ?? '',
  });
  const add = useCompanyMutation(
    addMailDomain,
    connectOptions({ onConnected, onQuotaExceeded }, form.fail),
  );
  return (
    <FormDialog
      title="Add a mail domain"
      width={472}
      submitLabel="Add and scan"
      busy={add.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) =>
        add.mutate({
          ...values,
          dkimSelectors: values.dkimSelectors.length > 0 ? values.dkimSelectors : undefined,
        }),
      )}
    >
      <div>
        Parapet reads the domain&apos;s public records, so there is nothing to sign in to. The
        verified domains of Microsoft 365 and Google Workspace are added for you.
      </div>
      <TextField label="Domain" placeholder="example.com" {...form.field('domain')} />
      <TextField
        label="DKIM selectors (optional)"
        hint="Microsoft’s and Google’s are tried anyway."
        {...form.field('dkimSelectors')}
      />
    </FormDialog>
  );
}

export function DomainDetails({ account }: { account: IntegrationAccount }): ReactElement {
  return (
    <ListSetting
      account={account}
      setting="dkimSelectors"
      label="DKIM selectors"
      empty="Microsoft’s and Google’s"
    >
      DNS cannot list selectors. Find yours after s= in the DKIM-Signature header of a mail that you
      sent.
    </ListSetting>
  );
}
