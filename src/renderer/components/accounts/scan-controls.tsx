import { makeStyles, ProgressBar, Text, tokens } from '@fluentui/react-components';
import { ArrowSyncRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  cancelScan,
  startScan,
  type IntegrationAccount,
} from '../../../shared/contract/integrations.ts';
import { ACCOUNT_READS, isScanning } from '../../api/accounts.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton, SubscribedButton } from '../buttons.tsx';
import { number } from '../format.ts';
import { Muted, Row, Stack } from '../layout.tsx';
import { useNotify } from '../use-notify.tsx';

const useStyles = makeStyles({
  count: { flexShrink: 0, color: tokens.colorNeutralForeground3 },
  services: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(130px, 1fr))',
    gap: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalL}`,
  },
});

/** Scan now, or Cancel while a scan is queued or running. */
export function ScanButton({ account }: { account: IntegrationAccount }): ReactElement {
  const companyId = useSession().company.id;
  const isRunning = isScanning(account);
  const Action = isRunning ? BusyButton : SubscribedButton;
  const change = useCompanyMutation(isRunning ? cancelScan : startScan, {
    refreshes: ACCOUNT_READS,
    onError: useNotify().notifyError,
  });
  return (
    <Action
      size="small"
      busy={change.isPending}
      icon={isRunning ? undefined : <ArrowSyncRegular fontSize={16} />}
      onClick={() => change.mutate({ companyId, id: account.id })}
    >
      {isRunning ? 'Cancel scan' : 'Scan now'}
    </Action>
  );
}

export function ScanBar({ account }: { account: IntegrationAccount }): ReactElement {
  const done = account.progress.reduce((sum, service) => sum + service.done, 0);
  const total = account.progress.reduce((sum, service) => sum + service.total, 0);
  const beforeReads = account.status === 'queued' ? 'Waiting to start' : 'Starting';
  return (
    <Stack gap="xs">
      <ProgressBar
        aria-label="Scan progress"
        thickness="large"
        value={total > 0 ? done / total : undefined}
      />
      <Muted>{total > 0 ? `${number(done)} of ${number(total)} reads done` : beforeReads}</Muted>
    </Stack>
  );
}

export function ScanProgress({ account }: { account: IntegrationAccount }): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="s">
      <ScanBar account={account} />
      <div className={styles.services}>
        {account.progress.map(({ service, done, total }) => (
          <Stack key={service}>
            <Row spread>
              <Text size={200} truncate wrap={false}>
                {service}
              </Text>
              <Text size={200} className={styles.count}>
                {done}/{total}
              </Text>
            </Row>
            <ProgressBar aria-label={service} value={total > 0 ? done / total : 0} />
          </Stack>
        ))}
      </div>
    </Stack>
  );
}
