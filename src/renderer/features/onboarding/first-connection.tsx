import {
  Button,
  Divider,
  makeStyles,
  Text,
  ToggleButton,
  tokens,
} from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { PLATFORM_NAMES, type PlatformCode } from '../../../shared/domain/platform.ts';
import { MINUTE } from '../../../shared/domain/time.ts';
import { useAccounts, useScanWatcher } from '../../api/accounts.ts';
import { connectionState, useAttempts } from '../../components/accounts/attempts.ts';
import { CheckDomain } from '../../components/accounts/check-domain.tsx';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { FirstScan } from '../../components/accounts/first-scan.tsx';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Muted, PHONE, Row, Stack } from '../../components/layout.tsx';
import { connectDialog } from '../../components/overlay-params.ts';
import { OpenSampleButton } from '../../components/sample-controls.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { FoundOpportunities, PlannedChecks } from './platform-preview.tsx';
import { Slide, type SlideProps } from './slide.tsx';

/** The others are under Connectors. */
const CARDS: readonly PlatformCode[] = ['GWS', 'MS365', 'AWS', 'AZURE', 'SLACK', 'HALCYON'];
const RECOMMENDED: readonly PlatformCode[] = ['GWS', 'MS365', 'HALCYON'];
const CONNECT_TIMEOUT = 30 * MINUTE;

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: '320px minmax(0, 1fr)',
    alignItems: 'start',
    gap: tokens.spacingHorizontalXXL,
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  card: {
    justifyContent: 'flex-start',
    gap: tokens.spacingHorizontalM,
    padding: tokens.spacingHorizontalS,
    textAlign: 'start',
  },
});

export function FirstConnection({ onBack, onNext }: SlideProps): ReactElement {
  const styles = useStyles();
  const { push } = useUrlState();
  const [selected, select] = useState<PlatformCode>('GWS');
  useScanWatcher();
  const accounts = useAccounts();
  const own = accounts.data?.filter(({ platform }) => platform === selected);
  const hasAny = Boolean(accounts.data?.length);
  return (
    <Slide
      title="Start Your First Connection Here"
      lead="Parapet only reads. You will need to be an admin on the target system."
      actions={
        <>
          <Button onClick={onBack}>Back</Button>
          <Button appearance={hasAny ? 'primary' : 'secondary'} onClick={onNext}>
            {hasAny ? 'Finish' : 'Skip'}
          </Button>
        </>
      }
    >
      {!hasAny && (
        <>
          <CheckDomain onStarted={onNext} />
          <Divider>or connect a platform</Divider>
        </>
      )}
      <div className={styles.columns}>
        <Stack gap="s">
          {CARDS.map((platform) => (
            <ToggleButton
              key={platform}
              checked={platform === selected}
              className={styles.card}
              onClick={() => select(platform)}
            >
              <PlatformIcon platform={platform} />
              <Row grow spread>
                <Text weight="semibold">{PLATFORM_NAMES[platform]}</Text>
                {accounts.data?.some((account) => account.platform === platform) ? (
                  <Tag tone="success">Connected</Tag>
                ) : (
                  RECOMMENDED.includes(platform) && <Tag tone="brand">Recommended</Tag>
                )}
              </Row>
            </ToggleButton>
          ))}
          <SubscribedButton
            appearance={hasAny ? 'secondary' : 'primary'}
            onClick={() => push(connectDialog(selected))}
          >
            {own?.length ? 'Connect another account' : `Connect ${PLATFORM_NAMES[selected]}`}
          </SubscribedButton>
          {!hasAny && (
            <>
              <Muted>No account at hand?</Muted>
              <OpenSampleButton />
            </>
          )}
        </Stack>
        {own ? (
          <Preview key={selected} platform={selected} accounts={own} />
        ) : (
          <Pending label="Loading" queries={[accounts]} />
        )}
      </div>
    </Slide>
  );
}

function Preview({
  platform,
  accounts,
}: {
  platform: PlatformCode;
  accounts: IntegrationAccount[];
}): ReactElement {
  const attempts = useAttempts();
  const now = useNow();
  if (accounts.length === 0) return <PlannedChecks platform={platform} />;
  if (accounts.some(({ lastScanAt }) => lastScanAt !== null))
    return <FoundOpportunities platform={platform} />;
  const hasTimedOut = accounts.every(
    (account) =>
      connectionState(account, attempts[account.id], now, CONNECT_TIMEOUT) === 'timedOut',
  );
  return hasTimedOut ? (
    <Notice intent="error" title="Connection time out. Please try again." />
  ) : (
    <FirstScan accounts={accounts} />
  );
}
