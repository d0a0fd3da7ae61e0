import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { isScanning } from '../../api/accounts.ts';
import { Tag, type Tone } from '../badges.tsx';
import { dateTime } from '../format.ts';
import { connectDialog } from '../overlay-params.ts';
import { Notice } from '../states.tsx';
import { useUrlState } from '../use-url-state.ts';

const HEALTH: Record<IntegrationAccount['status'], [Tone, string]> = {
  queued: ['brand', 'Queued'],
  scanning: ['brand', 'Scanning'],
  ok: ['success', 'Fully read'],
  partial: ['warning', 'Partly read'],
  error: ['danger', 'Scan failed'],
  never_scanned: ['neutral', 'Not scanned'],
};

export function HealthTag({ account }: { account: IntegrationAccount }): ReactElement {
  const [tone, word] = HEALTH[account.status];
  return <Tag tone={tone}>{word}</Tag>;
}

/** Why an account's latest scan could not run, and the way to mend it. */
export function AccountError({ account }: { account: IntegrationAccount }): ReactElement | null {
  const { push } = useUrlState();
  const { error, lastScanAt } = account;
  if (!error) return null;
  return (
    <Notice
      intent="error"
      title={`For your connected account [ ${account.accountId} ]: ${error.message}`}
      action={
        account.platform !== 'EMAIL_DNS' &&
        account.platform !== 'SWEEPER' && (
          <Button
            size="small"
            appearance={error.needsReconnect ? 'primary' : 'secondary'}
            disabled={isScanning(account)}
            onClick={() => push(connectDialog(account.platform, account.id))}
          >
            Re-authenticate
          </Button>
        )
      }
    >
      {error.cure} {lastScanAt && `Its results are from ${dateTime(lastScanAt)}.`}
    </Notice>
  );
}

function lacksPremium({ platform, gaps }: IntegrationAccount): boolean {
  return (
    platform === 'MS365' &&
    gaps.some(
      ({ cause, message, cure }) => cause === 'unlicensed' && /\bP[12]\b/.test(message + cure),
    )
  );
}

export function AccountErrors({ accounts }: { accounts: IntegrationAccount[] }): ReactElement {
  return (
    <>
      {accounts.map((account) => (
        <AccountError key={account.id} account={account} />
      ))}
      {accounts.filter(lacksPremium).map(({ id, name }) => (
        <Notice key={id} intent="info" title={`${name}:`}>
          {
            "Some opportunities couldn't be retrieved because you are not a Premium Azure user. Upgrade your license to Microsoft Entra ID P1 or P2."
          }
        </Notice>
      ))}
    </>
  );
}
