import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { counted } from '../../../shared/counted.ts';
import { isScanning } from '../../api/accounts.ts';
import { DisconnectButton, EditButton } from '../../components/accounts/account-dialogs.tsx';
import { AccountError, HealthTag } from '../../components/accounts/account-status.tsx';
import { connectionState, endAttempt, useAttempts } from '../../components/accounts/attempts.ts';
import { ScanButton, ScanProgress } from '../../components/accounts/scan-controls.tsx';
import { SCHEDULES } from '../../components/accounts/schedule-field.tsx';
import { Tag } from '../../components/badges.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { accountLabel, dateTime } from '../../components/format.ts';
import { GapNote } from '../../components/gap-note.tsx';
import { Fact, Facts, HAIRLINE, Muted, Row, Stack } from '../../components/layout.tsx';
import { Notice } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';

const useStyles = makeStyles({
  card: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: tokens.spacingVerticalM,
    padding: tokens.spacingHorizontalM,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
    fontSize: tokens.fontSizeBase200,
    overflowWrap: 'anywhere',
    '& dd > button': { fontSize: 'inherit', marginLeft: tokens.spacingHorizontalXS },
  },
  disconnect: { marginLeft: 'auto' },
});

/** One connected account. Its children are the platform's own facts about it. */
export function AccountCard({
  account,
  children,
}: {
  account: IntegrationAccount;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  const state = connectionState(account, useAttempts()[account.id], useNow());
  const { id, name, accountId, lastScanAt, nextScanAt, gaps } = account;
  useEffect(() => {
    if (state === 'connected') endAttempt(id);
  }, [state, id]);

  return (
    <section aria-label={accountLabel(account)} className={styles.card}>
      <Row>
        <Stack grow>
          <Text weight="semibold">{name}</Text>
          {name !== accountId && <Muted>{accountId}</Muted>}
        </Stack>
        {state === 'connecting' && <Tag tone="brand">Connecting</Tag>}
        {state === 'timedOut' && <Tag tone="danger">Not connected</Tag>}
        {state === 'connected' && (
          <>
            <Tag tone="neutral">Connected</Tag>
            <Tag tone={account.online ? 'success' : 'danger'}>
              {account.online ? 'Online' : 'Offline'}
            </Tag>
          </>
        )}
      </Row>
      {state === 'timedOut' && (
        <Notice intent="error" title="Connection time out. Please try again." />
      )}
      <AccountError account={account} />
      {isScanning(account) && <ScanProgress account={account} />}
      <Facts>
        <Fact label="Status">
          <HealthTag account={account} />
        </Fact>
        <Fact label="Last scan">{lastScanAt ? dateTime(lastScanAt) : 'None yet'}</Fact>
        <Fact label="Next scan">
          {nextScanAt && `${dateTime(nextScanAt)} · `}
          {SCHEDULES[account.scanEveryHours]}
        </Fact>
        {account.dataTimes.map(({ label, at }) => (
          <Fact key={label} label={label}>
            {dateTime(at)}
          </Fact>
        ))}
        {children}
      </Facts>
      {gaps.length > 0 && (
        <Disclosure title={`${counted(gaps.length, 'thing')} could not be read`}>
          <Stack gap="m">
            {gaps.map((gap) => (
              <GapNote key={`${gap.permission} ${gap.message}`} gap={gap} />
            ))}
          </Stack>
        </Disclosure>
      )}
      <Row wrap>
        <ScanButton account={account} />
        <EditButton account={account} />
        <DisconnectButton account={account} className={styles.disconnect} />
      </Row>
    </section>
  );
}
