import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import {
  updateIntegration,
  type IntegrationAccount,
} from '../../../shared/contract/integrations.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextAreaField, useForm } from '../../components/form.tsx';
import { Fact } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';

/** A list as people type it, parted by commas, semicolons, spaces or lines. */
export const typedList = z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean));

interface ListSettingProps {
  account: IntegrationAccount;
  setting: 'emergencyAccounts' | 'dkimSelectors';
  label: string;
  empty: string;
  /** What the list is for. */
  children: string;
}

/** A line of an account's card that shows a list, and changes it. */
export function ListSetting(props: ListSettingProps): ReactElement {
  const { account, setting, label, empty } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <Fact label={label}>
      {account[setting].join(', ') || empty}{' '}
      {account.access.type !== 'sample' && (
        <Link inline aria-label={`Change ${label}`} onClick={() => setOpen(true)}>
          Change
        </Link>
      )}
      {isOpen && <ListDialog {...props} onClose={() => setOpen(false)} />}
    </Fact>
  );
}

function ListDialog({
  account,
  setting,
  label,
  children,
  onClose,
}: ListSettingProps & { onClose: () => void }): ReactElement {
  const companyId = useSession().company.id;
  const form = useForm(
    z.object({ list: typedList.pipe(updateIntegration.input.shape[setting].unwrap()) }),
    {
      list: account[setting].join('\n'),
    },
  );
  const save = useCompanyMutation(updateIntegration, {
    refreshes: ACCOUNT_READS,
    onSuccess: onClose,
    onError: form.fail,
  });
  return (
    <FormDialog
      title={`${label} of ${account.name}`}
      width={472}
      submitLabel="Save and scan"
      busy={save.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ list }) =>
        save.mutate({ companyId, id: account.id, [setting]: list }),
      )}
    >
      <div>{children}</div>
      <TextAreaField label={label} hint="One on each line." {...form.field('list')} />
    </FormDialog>
  );
}
