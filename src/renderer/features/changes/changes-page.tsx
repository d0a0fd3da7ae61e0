import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  CHANGE_KINDS,
  CHANGE_LABELS,
  getChangeSummary,
  HISTORY_DAYS,
} from '../../../shared/contract/changes.ts';
import { PLATFORM_CODES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { ConnectPrompt } from '../../components/accounts/connect-prompt.tsx';
import { TimeToFix } from '../../components/changes/time-to-fix.tsx';
import { number } from '../../components/format.ts';
import { Muted, Stack, Surface } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ChangeList } from './change-list.tsx';
import { PeriodPicker } from './period-picker.tsx';

const useStyles = makeStyles({ tabs: { paddingInline: tokens.spacingHorizontalS } });

export function ChangesPage(): ReactElement {
  const styles = useStyles();
  const { params, replace } = useUrlState();
  const period = { from: params.get('from') ?? undefined, to: params.get('to') ?? undefined };
  const accounts = useAccounts().data;
  const query = useCompanyQuery(getChangeSummary, period);
  if (accounts?.length === 0) return <ConnectPrompt platforms={PLATFORM_CODES} />;

  const summary = query.data;
  const kind =
    CHANGE_KINDS.find((each) => each === params.get('kind')) ??
    CHANGE_KINDS.find((each) => summary?.totals[each]) ??
    'new';
  return (
    <Stack gap="m">
      <AccountErrors accounts={accounts ?? []} />
      <Surface>
        <Stack gap="s">
          <PeriodPicker {...period} onChange={replace} />
          {summary && <TimeToFix times={summary.timeToFix} />}
          <Muted>Days are in UTC. History is kept for {HISTORY_DAYS} days.</Muted>
        </Stack>
      </Surface>
      <Surface flush>
        {summary ? (
          <>
            <Tabs
              label="Kind of change"
              ruled
              className={styles.tabs}
              tabs={CHANGE_KINDS.map((key) => ({
                key,
                label: `${CHANGE_LABELS[key]} (${number(summary.totals[key])})`,
              }))}
              value={kind}
              onChange={(key) => replace({ kind: key })}
            />
            <ChangeList
              key={`${kind} ${summary.from} ${summary.to}`}
              kind={kind}
              summary={summary}
            />
          </>
        ) : (
          <Pending label="Loading changes" queries={[query]} />
        )}
      </Surface>
    </Stack>
  );
}
