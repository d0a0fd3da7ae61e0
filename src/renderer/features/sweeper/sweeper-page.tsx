import { Button } from '@fluentui/react-components';
import { AddRegular, ArrowSyncRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { scanTargets } from '../../../shared/contract/sweeper.ts';
import { scanStateOf } from '../../../shared/domain/scan-state.ts';
import { ACCOUNT_READS, isScanning, useAccounts } from '../../api/accounts.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { HealthTag } from '../../components/accounts/account-status.tsx';
import { DisconnectButton, EditButton } from '../../components/accounts/account-dialogs.tsx';
import { ScanBar, ScanButton } from '../../components/accounts/scan-controls.tsx';
import { SCHEDULES } from '../../components/accounts/schedule-field.tsx';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row, Stack } from '../../components/layout.tsx';
import { OpportunitiesPage } from '../../components/opportunities/opportunities-page.tsx';
import { connectDialog } from '../../components/overlay-params.ts';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ExportButton } from './export-button.tsx';

const STATE_WORDS = { Pending: 'Pending', AwaitingProcessing: 'Awaiting processing' };

export function SweeperPage(): ReactElement {
  const targets = useAccounts().data?.filter(({ platform }) => platform === 'SWEEPER') ?? [];
  return (
    <Stack gap="m">
      {targets.length > 0 && <Targets targets={targets} />}
      <OpportunitiesPage area="web" />
    </Stack>
  );
}

function Targets({ targets }: { targets: IntegrationAccount[] }): ReactElement {
  const { push } = useUrlState();
  const scanAll = useCompanyMutation(scanTargets, {
    refreshes: ACCOUNT_READS,
    onError: useNotify().notifyError,
  });
  return (
    <Panel
      title="Websites"
      aside={
        <Row wrap>
          {targets.length > 1 && (
            <>
              <SubscribedButton
                size="small"
                icon={<ArrowSyncRegular fontSize={16} />}
                busy={scanAll.isPending}
                onClick={() => scanAll.mutate({})}
              >
                Scan all
              </SubscribedButton>
              <ExportButton />
            </>
          )}
          <Button
            size="small"
            appearance="primary"
            icon={<AddRegular fontSize={16} />}
            onClick={() => push(connectDialog('SWEEPER'))}
          >
            Add a website
          </Button>
        </Row>
      }
    >
      <ItemList label="Websites" items={targets} pageSize={5} empty="There are no websites.">
        {(target) => <Target key={target.id} target={target} />}
      </ItemList>
    </Panel>
  );
}

function Target({ target }: { target: IntegrationAccount }): ReactElement {
  const state = scanStateOf(target);
  const schedule = target.site?.isFromAws
    ? 'With its AWS account'
    : SCHEDULES[target.scanEveryHours];
  return (
    <Item
      title={target.name}
      tags={
        state === 'None' ? (
          <HealthTag account={target} />
        ) : (
          <Tag tone="brand">{STATE_WORDS[state]}</Tag>
        )
      }
      detail={
        isScanning(target) ? (
          <ScanBar account={target} />
        ) : (
          `${target.lastScanAt ? `Scanned ${dateTime(target.lastScanAt)}` : 'Not scanned yet'} · ${schedule}`
        )
      }
    >
      <ScanButton account={target} />
      <ExportButton domain={target.accountId} />
      <EditButton account={target} />
      <DisconnectButton account={target} label="Remove" />
    </Item>
  );
}
