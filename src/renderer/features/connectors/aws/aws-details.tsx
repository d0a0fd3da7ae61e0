import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { connectAws, validateAws } from '../../../../shared/contract/aws.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { Fact, Muted } from '../../../components/layout.tsx';
import { connectDialog } from '../../../components/overlay-params.ts';
import { FormDialog } from '../../../components/overlays.tsx';
import { Pending } from '../../../components/states.tsx';
import { useUrlState } from '../../../components/use-url-state.ts';
import type { AccountDialogProps } from '../../../components/accounts/account-dialogs.tsx';
import { ConfigSetting } from './config-setting.tsx';
import { EndpointSetting } from './endpoint-setting.tsx';
import { choiceOf, regionMistake, RegionPicker } from './region-picker.tsx';

export function AwsDetails({ account }: { account: IntegrationAccount }): ReactElement {
  const { push } = useUrlState();
  const [isChoosing, setChoosing] = useState(false);
  const { type, profile, roleArn } = account.access;
  const identities: Partial<Record<typeof type, string>> = {
    keys: 'Access keys',
    profile: `Profile ${profile}`,
    ambient: "This computer's credentials",
    sample: 'Bundled sample facts',
  };
  const identity = identities[type];
  return (
    <>
      <Fact label="Regions">
        {account.regions.join(', ') || 'Every enabled region'}{' '}
        {type !== 'sample' && (
          <Link inline aria-label="Change regions" onClick={() => setChoosing(true)}>
            Change
          </Link>
        )}
      </Fact>
      <Fact label="Access">
        {roleArn ? `${identity}, assuming ${roleArn}` : identity}{' '}
        {type !== 'sample' && (
          <Link
            inline
            aria-label="Change access"
            onClick={() => push(connectDialog('AWS', account.id))}
          >
            Change
          </Link>
        )}
      </Fact>
      {type !== 'sample' && <ConfigSetting account={account} />}
      {type !== 'sample' && <EndpointSetting account={account} />}
      {isChoosing && <RegionsDialog account={account} onClose={() => setChoosing(false)} />}
    </>
  );
}

function RegionsDialog({ account, onClose }: AccountDialogProps): ReactElement {
  const savedAccess = { accountId: account.accountId, keepAccess: true };
  const identity = useCompanyQuery(validateAws, savedAccess, { gcTime: 0, staleTime: Infinity });
  const [regions, setRegions] = useState(choiceOf(account.regions));
  const [error, setError] = useState<Error | null>(null);
  const save = useCompanyMutation(connectAws, {
    refreshes: ACCOUNT_READS,
    onSuccess: onClose,
    onError: setError,
  });
  return (
    <FormDialog
      title={`Regions of ${account.name}`}
      width={600}
      submitLabel="Save and scan"
      busy={save.isPending}
      error={error}
      onClose={onClose}
      onSubmit={() => {
        const mistake = regionMistake(regions);
        setError(mistake);
        if (!mistake) save.mutate({ ...savedAccess, detailed_value: { regions: regions ?? [] } });
      }}
    >
      {identity.data ? (
        <RegionPicker enabled={identity.data.regions} value={regions} onChange={setRegions} />
      ) : (
        <Pending label="Asking AWS for its regions" queries={[identity]} />
      )}
      <Muted>Global services, such as IAM, are always read.</Muted>
    </FormDialog>
  );
}
