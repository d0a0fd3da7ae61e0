import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { getConnectionQuota } from '../../../shared/contract/integrations.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { beginAttempt } from '../../components/accounts/attempts.ts';
import type { Connector } from '../../components/accounts/connectors.tsx';
import { announceUpdate } from '../../components/accounts/integration-events.ts';
import { shortAccountLabel } from '../../components/format.ts';
import { connectDialog, connectorsDrawer } from '../../components/overlay-params.ts';
import { Modal } from '../../components/overlays.tsx';
import { LeaveSampleButton } from '../../components/sample-controls.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { CONNECTOR_PARTS } from './connector-parts.ts';

interface FlowProps {
  platform: Connector['platform'];
  onClose: () => void;
}

export function Connect(props: FlowProps): ReactElement {
  const { isSample, plan } = useSession().company;
  const Flow = isSample ? SampleCannotConnect : plan.isLapsed ? LapsedCannotConnect : ConnectFlow;
  return <Flow {...props} />;
}

/** Checks the quota for a new account, then shows the platform's own dialog. */
function ConnectFlow({ platform, onClose }: FlowProps): ReactElement | null {
  const companyId = useSession().company.id;
  const { params, replace } = useUrlState();
  const { notify } = useNotify();
  const [wasRefused, setRefused] = useState(false);
  const accounts = useAccounts();
  const quota = useCompanyQuery(
    getConnectionQuota,
    { companyId, platform },
    { gcTime: 0, staleTime: Infinity },
  );
  const name = PLATFORM_NAMES[platform];

  if (!quota.data || !accounts.data) {
    if (!quota.error && !accounts.error) return null;
    return (
      <Modal key="error" title={`Connect ${name}`} width={472} onClose={onClose}>
        <Pending label="Checking the quota" queries={[quota, accounts]} />
      </Modal>
    );
  }

  const account = accounts.data.find(({ id }) => id === params.get('reconnect'));
  if (wasRefused || (!account && !quota.data.hasConnectionQuota)) {
    return (
      <Modal
        title="Connection limit reached"
        width={472}
        onClose={onClose}
        actions={
          <Button
            appearance="primary"
            onClick={() => replace({ ...connectDialog(null), ...connectorsDrawer(true) })}
          >
            Review connections
          </Button>
        }
      >
        The maximum connections for {name} ({quota.data.limit}) have been reached. Remove an
        existing connection first, or contact support.
      </Modal>
    );
  }

  const { ConnectDialog } = CONNECTOR_PARTS[platform];
  return (
    <ConnectDialog
      platform={platform}
      account={account}
      onClose={onClose}
      onQuotaExceeded={() => setRefused(true)}
      onConnected={(saved) => {
        beginAttempt(saved);
        announceUpdate(saved, companyId);
        notify(
          'success',
          account ? 'Re-authorization completed successfully!' : `${name} account saved`,
          `Scanning ${shortAccountLabel(saved)}.`,
        );
        onClose();
      }}
    />
  );
}

function LapsedCannotConnect({ platform, onClose }: FlowProps): ReactElement {
  return (
    <Modal title={`Connect ${PLATFORM_NAMES[platform]}`} width={472} onClose={onClose}>
      <div>Connecting is off until the subscription is renewed.</div>
    </Modal>
  );
}

function SampleCannotConnect({ platform, onClose }: FlowProps): ReactElement {
  const { member } = useSession();
  return (
    <Modal
      title="This is the sample company"
      width={472}
      onClose={onClose}
      actions={<LeaveSampleButton appearance="primary" path={`/dashboard?connect=${platform}`} />}
    >
      Real accounts are kept apart from the sample.{' '}
      {member.isGuest ? 'Create your account' : `Go back to ${member.companyName}`} to connect{' '}
      {PLATFORM_NAMES[platform]}.
    </Modal>
  );
}
