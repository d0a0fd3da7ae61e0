import { Checkbox, Field, Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { connectAws, getConfigStatus } from '../../../../shared/contract/aws.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { counted } from '../../../../shared/counted.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { Choice } from '../../../components/choice.tsx';
import { Fact } from '../../../components/layout.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { Notice, Pending } from '../../../components/states.tsx';
import type { AccountDialogProps } from '../../../components/accounts/account-dialogs.tsx';

export function ConfigSetting({ account }: { account: IntegrationAccount }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <Fact label="AWS Config">
      {account.config_sync_enabled ? 'Its results are read in' : 'Not read'}{' '}
      <Link inline aria-label="Change AWS Config" onClick={() => setOpen(true)}>
        Change
      </Link>
      {isOpen && <ConfigDialog account={account} onClose={() => setOpen(false)} />}
    </Fact>
  );
}

function ConfigDialog({ account, onClose }: AccountDialogProps): ReactElement {
  const { id: integrationId, accountId, regions } = account;
  const [isOn, setOn] = useState(account.config_sync_enabled);
  const [region, setRegion] = useState(regions[0]);
  const status = useCompanyQuery(getConfigStatus, { integrationId, region }, { gcTime: 0 });
  const save = useCompanyMutation(connectAws, { refreshes: ACCOUNT_READS, onSuccess: onClose });
  const found = status.data;
  return (
    <FormDialog
      title={`AWS Config in ${account.name}`}
      width={520}
      submitLabel="Save and scan"
      busy={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() =>
        save.mutate({
          accountId,
          keepAccess: true,
          detailed_value: { regions },
          config_sync_enabled: isOn,
        })
      }
    >
      <Checkbox
        label="Read what your own Config rules find, in every scanned region, as findings"
        checked={isOn}
        onChange={(_, { checked }) => setOn(checked === true)}
      />
      {region !== undefined && regions.length > 1 && (
        <Field label="Look at">
          <Choice value={region} options={regions} label={(name) => name} onChange={setRegion} />
        </Field>
      )}
      {found ? (
        <Notice
          intent={found.isRecording ? 'success' : 'warning'}
          title={`Config is ${found.isRecording ? '' : 'not '}recording in ${found.region}.`}
        >
          It has {counted(found.rules, 'rule')} there.
        </Notice>
      ) : (
        <Pending label="Asking AWS Config" queries={[status]} />
      )}
    </FormDialog>
  );
}
