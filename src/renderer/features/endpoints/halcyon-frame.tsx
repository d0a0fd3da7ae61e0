import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { HalcyonStatus } from '../../../shared/contract/halcyon.ts';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { useAccounts } from '../../api/accounts.ts';
import { ConnectPrompt } from '../../components/accounts/connect-prompt.tsx';
import { Choice } from '../../components/choice.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { FeedNotices, SyncButton, useHalcyonStatus } from './feed-status.tsx';

const ACCOUNTS_WAIT_MS = 3000;

const TABS = [
  { key: '', label: 'Overview' },
  { key: '/alerts', label: 'Alerts' },
  { key: '/health', label: 'Health' },
] as const;

type Part = (typeof TABS)[number]['key'];

export interface HalcyonProps {
  account: IntegrationAccount;
  status: HalcyonStatus;
}

interface FrameProps {
  part: Part;
  Content: ComponentType<HalcyonProps>;
}

export function ransomwarePath(part: Part, account: IntegrationAccount): string {
  return `/ransomware-protection${part}?account=${encodeURIComponent(account.id)}`;
}

/** What the three Ransomware Protection pages share: the account, its status, and the way between. */
export function HalcyonFrame(props: FrameProps): ReactElement {
  const { params } = useUrlState();
  const all = useAccounts();
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), ACCOUNTS_WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  const accounts = all.data?.filter(({ platform }) => platform === 'HALCYON');
  if (!accounts)
    return (
      <Pending
        label={isSlow ? 'Connection Issue. Still waiting for the server.' : 'Loading...'}
        failure="Connection Issue"
        queries={[all]}
      />
    );
  const account = accounts.find(({ id }) => id === params.get('account')) ?? accounts[0];
  if (account)
    return <AccountFrame key={account.id} {...props} account={account} accounts={accounts} />;
  return (
    <Stack gap="m">
      <Notice
        intent="info"
        title="No Halcyon integration found. Please connect to Halcyon first."
      />
      <ConnectPrompt platforms={['HALCYON']} />
    </Stack>
  );
}

function AccountFrame({
  part,
  Content,
  account,
  accounts,
}: FrameProps & { account: IntegrationAccount; accounts: IntegrationAccount[] }): ReactElement {
  const navigate = useNavigate();
  const { push } = useUrlState();
  const status = useHalcyonStatus(account);
  return (
    <Stack gap="m">
      <Row spread wrap>
        <Tabs
          label="Ransomware Protection"
          tabs={TABS}
          value={part}
          onChange={(key) => void navigate(ransomwarePath(key, account))}
        />
        <Row wrap>
          {accounts.length > 1 && (
            <Choice
              aria-label="Halcyon account"
              value={account.id}
              options={accounts.map(({ id }) => id)}
              label={(id) => accounts.find((each) => each.id === id)?.name ?? id}
              onChange={(id) => push({ account: id, page: null })}
            />
          )}
          <SyncButton account={account} status={status.data} />
        </Row>
      </Row>
      {status.data ? (
        <>
          <FeedNotices account={account} status={status.data} checkError={status.error} />
          <Content account={account} status={status.data} />
        </>
      ) : (
        <Pending
          label="Checking Halcyon authentication status..."
          failure="Failed to check Halcyon authentication status"
          queries={[status]}
        />
      )}
    </Stack>
  );
}
