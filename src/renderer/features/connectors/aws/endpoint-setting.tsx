import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { connectAws } from '../../../../shared/contract/aws.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { useCompanyMutation } from '../../../api/company-data.ts';
import { Fact } from '../../../components/layout.tsx';
import { FormDialog } from '../../../components/overlays.tsx';

export function EndpointSetting({ account }: { account: IntegrationAccount }): ReactElement {
  const { accountId, name, nuclei_scan_enabled: isOn } = account;
  const [isOpen, setOpen] = useState(false);
  const save = useCompanyMutation(connectAws, {
    refreshes: ACCOUNT_READS,
    onSuccess: () => setOpen(false),
  });
  return (
    <Fact label="Public endpoints">
      {isOn ? 'Scanned by Sweeper' : 'Not scanned'}{' '}
      <Link inline aria-label="Change public endpoints" onClick={() => setOpen(true)}>
        Change
      </Link>
      {isOpen && (
        <FormDialog
          title={`${isOn ? 'Stop scanning' : 'Scan'} the public endpoints of ${name}?`}
          width={472}
          submitLabel={isOn ? 'Stop' : 'Scan them'}
          busy={save.isPending}
          error={save.error}
          onClose={() => setOpen(false)}
          onSubmit={() => save.mutate({ accountId, keepAccess: true, nuclei_scan_enabled: !isOn })}
        >
          {isOn
            ? 'Their findings and exemptions will be deleted from Sweeper.'
            : 'After each scan of the account, Sweeper will connect to what it has on the internet, such as load balancers and instances.'}
        </FormDialog>
      )}
    </Fact>
  );
}
