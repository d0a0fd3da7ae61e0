import type { ReactElement } from 'react';
import { getCompany, updateCompany } from '../../../shared/contract/company.ts';
import { updateIntegration } from '../../../shared/contract/integrations.ts';
import { isImported, PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { ACCOUNT_READS, useAccounts } from '../../api/accounts.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { ScheduleField } from '../../components/accounts/schedule-field.tsx';
import { accountLabel, dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Panel, Row } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function ScheduleTab(): ReactElement {
  const { company } = useSession();
  const { notify, notifyError } = useNotify();
  const outcomes = {
    onSuccess: () => notify('success', 'The schedule is saved.'),
    onError: notifyError,
  };
  const accounts = useAccounts();
  const setDefault = useCompanyMutation(updateCompany, { refreshes: [getCompany], ...outcomes });
  const setOne = useCompanyMutation(updateIntegration, { refreshes: ACCOUNT_READS, ...outcomes });
  return (
    <>
      {!company.isSample && (
        <Panel title="For new accounts">
          <Row>
            <ScheduleField
              value={company.defaultScanHours}
              onChange={(defaultScanHours) => setDefault.mutate({ defaultScanHours })}
            />
          </Row>
          <Muted>
            Scans run while Parapet does. One that was missed runs once, when it starts again.
          </Muted>
        </Panel>
      )}
      <Panel title="Connected accounts">
        {accounts.data ? (
          <ItemList
            label="Connected accounts"
            items={accounts.data.filter(({ platform }) => !isImported(platform))}
            empty="Nothing is connected yet. Start with Connectors, in the top bar."
          >
            {(account) => (
              <Item
                key={account.id}
                title={`${PLATFORM_NAMES[account.platform]} · ${accountLabel(account)}`}
                detail={
                  account.nextScanAt
                    ? `Next scan ${dateTime(account.nextScanAt)}`
                    : 'No scan is planned'
                }
              >
                <ScheduleField
                  value={account.scanEveryHours}
                  onChange={(scanEveryHours) =>
                    setOne.mutate({ companyId: company.id, id: account.id, scanEveryHours })
                  }
                />
              </Item>
            )}
          </ItemList>
        ) : (
          <Pending label="Loading accounts" queries={[accounts]} />
        )}
      </Panel>
    </>
  );
}
