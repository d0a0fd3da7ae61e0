import type { ReactElement } from 'react';
import { listAllCompanies } from '../../../shared/contract/operator.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { Muted, Panel } from '../../components/layout.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { Pending } from '../../components/states.tsx';
import { CodesPanel } from './codes-panel.tsx';
import { ColleaguesPanel } from './colleagues-panel.tsx';
import { CompaniesPanel } from './companies-panel.tsx';

export function ServerTab(): ReactElement {
  const { isOperator } = useSession().member;
  const server = useServerInfo();
  if (!server.data) return <Pending label="Loading" queries={[server]} />;
  const { isShared, isForEmployeesOnly, version } = server.data;
  const reach = isForEmployeesOnly ? 'Employees only' : isShared ? 'Shared' : 'Only this computer';
  return (
    <>
      <Panel title="Who can reach this server" aside={<Tag tone="neutral">{reach}</Tag>}>
        {isShared && !isForEmployeesOnly ? (
          'People on other computers can reach it, so invites work.'
        ) : (
          <>
            {isForEmployeesOnly
              ? 'Other computers reach training and policies, and no finding or report.'
              : 'Nobody on another computer can open an invite.'}{' '}
            To share all of Parapet, close it and serve the same data behind a proxy that adds
            HTTPS, giving the address that people will use:
            <SecretText
              label="command"
              text="PARAPET_PUBLIC_URL=https://parapet.example.com parapet serve"
            />
          </>
        )}
        <Muted>
          Parapet {version}. {isOperator ? 'You are' : 'Its first account is'} the operator, who
          approves providers, issues codes and sets plans.
        </Muted>
      </Panel>
      {isOperator && <ColleaguesPanel />}
      {isOperator && <OperatorPanels />}
    </>
  );
}

function OperatorPanels(): ReactElement {
  const all = useCompanyQuery(listAllCompanies, {}, { staleTime: 0 });
  if (!all.data) return <Pending label="Loading companies" queries={[all]} />;
  const planIds = all.data.plans.map(({ id }) => id);
  return (
    <>
      <CompaniesPanel companies={all.data.companies} planIds={planIds} />
      <CodesPanel planIds={planIds} />
    </>
  );
}
