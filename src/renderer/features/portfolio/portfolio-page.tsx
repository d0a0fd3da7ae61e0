import { makeStyles, tokens } from '@fluentui/react-components';
import { BuildingMultipleRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { listClients } from '../../../shared/contract/portfolio.ts';
import { listProviderInvites } from '../../../shared/contract/providers.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { number } from '../../components/format.ts';
import { HAIRLINE, Row, Stack, Surface } from '../../components/layout.tsx';
import { ProviderApplication } from '../../components/provider-application.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { AddClientButtons, AddClientDialog, AddClientMenu, type WayToAdd } from './add-clients.tsx';
import { filterClients, readClientFilter } from './client-filter.ts';
import { AllReportsButton } from './all-reports.tsx';
import { ClientTable } from './client-table.tsx';
import { ConcernTiles, Filters } from './filters.tsx';
import { InviteList } from './invite-list.tsx';
import { RuleList } from './rule-list.tsx';
import { ScanAllButton, ScanAllProgress, scansLeft } from './scan-all.tsx';

const IDLE_POLL = 15_000;
const SCANNING_POLL = 1000;

const useStyles = makeStyles({
  application: { maxWidth: '720px' },
  toolbar: { borderBottom: HAIRLINE, paddingInline: tokens.spacingHorizontalS },
  actions: { padding: tokens.spacingHorizontalS },
});

export function PortfolioPage(): ReactElement {
  const styles = useStyles();
  if (useSession().seesPortfolio) return <Portfolio />;
  return (
    <div className={styles.application}>
      <ProviderApplication />
    </div>
  );
}

function Portfolio(): ReactElement {
  const styles = useStyles();
  const { userId } = useSession().member;
  const { params, push } = useUrlState();
  const [adding, setAdding] = useState<WayToAdd>();
  const query = useCompanyQuery(
    listClients,
    {},
    {
      // What was just fixed inside a client shows on the way back.
      staleTime: 0,
      refetchInterval: ({ state }) =>
        state.data && !state.error && scansLeft(state.data.companies) > 0
          ? SCANNING_POLL
          : IDLE_POLL,
    },
  );
  const invites = useCompanyQuery(
    listProviderInvites,
    {},
    { staleTime: 0, refetchInterval: IDLE_POLL },
  );
  if (!query.data) return <Pending label="Loading clients" queries={[query]} />;

  const all = query.data.companies;
  const filter = readClientFilter(params);
  const view = ['rules', 'invites'].find((name) => name === params.get('view')) ?? 'clients';
  const watched = filter.isMine ? all.filter(({ analystIds }) => analystIds.includes(userId)) : all;
  const shown = filterClients(watched, view === 'clients' ? filter : { ...filter, search: '' });
  const sent = invites.data?.sent.length ?? 0;
  const tabs = [
    { key: 'clients', label: `Clients (${number(all.length)})` },
    { key: 'rules', label: 'By rule' },
    { key: 'invites', label: sent > 0 ? `Invites (${number(sent)})` : 'Invites' },
  ];
  const isEmpty = all.length === 0;
  return (
    <Stack gap="m">
      {!isEmpty && <ConcernTiles clients={watched} chosen={filter.concern} />}
      <ScanAllProgress clients={all} />
      <Surface flush>
        <Row wrap spread className={styles.toolbar}>
          <Tabs
            label="View"
            tabs={tabs}
            value={view}
            onChange={(key) => push({ view: key === 'clients' ? null : key, q: null, page: null })}
          />
          <Row wrap className={styles.actions}>
            {shown.length > 0 && <AllReportsButton clients={shown} />}
            {shown.length > 0 && (
              <ScanAllButton clients={shown} isAll={shown.length === all.length} />
            )}
            <AddClientMenu onChoose={setAdding} />
          </Row>
        </Row>
        {view === 'invites' && <InviteList query={invites} onInvite={() => setAdding('invite')} />}
        {view !== 'invites' && isEmpty && (
          <EmptyState
            icon={BuildingMultipleRegular}
            title="No clients yet"
            detail="Create a client that you manage outright, import a whole list, or invite a company that has its own admin."
          >
            <AddClientButtons onChoose={setAdding} />
          </EmptyState>
        )}
        {view !== 'invites' && !isEmpty && (
          <>
            <Filters filter={filter} searches={view === 'rules' ? 'rules' : 'clients'} />
            {view === 'rules' ? (
              <RuleList clients={shown} search={filter.search} />
            ) : (
              <ClientTable clients={shown} filter={filter} />
            )}
          </>
        )}
      </Surface>
      {adding && <AddClientDialog way={adding} onClose={() => setAdding(undefined)} />}
    </Stack>
  );
}
