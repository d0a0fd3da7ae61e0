import { ArrowLeftRegular } from '@fluentui/react-icons';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { getHalcyonDashboard, listHalcyonAlerts } from '../../../shared/contract/halcyon.ts';
import { ALERT_LEVELS, TRIAGE_STATUSES } from '../../../shared/domain/ransomware-alert.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { IconButton } from '../../components/buttons.tsx';
import { number } from '../../components/format.ts';
import { Heading, Row, Stack, Surface } from '../../components/layout.tsx';
import { ListFooter } from '../../components/list-footer.tsx';
import { Pending } from '../../components/states.tsx';
import { AlertTable, NoAlerts } from './alert-table.tsx';
import { HalcyonFrame, ransomwarePath, type HalcyonProps } from './halcyon-frame.tsx';
import { ListChoice, ListSearch, useChosen, useListQuery } from './list-parts.tsx';

export function AlertsPage(): ReactElement {
  return <HalcyonFrame part="/alerts" Content={Alerts} />;
}

function Alerts({ account, status }: HalcyonProps): ReactElement {
  const navigate = useNavigate();
  const { id } = account;
  const query = {
    id,
    ...useListQuery(),
    level: useChosen('level', ALERT_LEVELS),
    triage: useChosen('triage', TRIAGE_STATUSES),
  };
  const list = useCompanyQuery(listHalcyonAlerts, query, {
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  const counts = useCompanyQuery(getHalcyonDashboard, { id }, { staleTime: 0 });
  const found = list.data;
  const headline =
    counts.data && status.fetchedAt ? `${number(counts.data.alerts.new)} new Alerts` : 'Loading...';
  return (
    <Surface>
      <Stack gap="m">
        <Row>
          <IconButton
            label="Back"
            icon={<ArrowLeftRegular />}
            onClick={() => void navigate(ransomwarePath('', account))}
          />
          <Heading>{status.error || counts.error ? 'Connection Issue' : headline}</Heading>
        </Row>
        <Row wrap>
          <ListSearch label="Search alerts" />
          <ListChoice param="level" label="Level" unset="Any level" options={ALERT_LEVELS} />
          <ListChoice
            param="triage"
            label="Triage status"
            unset="Any triage status"
            options={TRIAGE_STATUSES}
          />
        </Row>
        {!found && (
          <Pending
            label="Loading alerts"
            failure="Failed to fetch alerts. Please try again later."
            queries={[list]}
          />
        )}
        {found?.total === 0 && (
          <NoAlerts
            status={status}
            isFiltered={Boolean(query.search ?? query.level ?? query.triage)}
          />
        )}
        {found && found.total > 0 && (
          <>
            <AlertTable alerts={found.alerts} />
            <ListFooter
              page={query.page}
              pageSize={query.pageSize}
              total={found.total}
              isSettled={!list.isPlaceholderData}
            />
          </>
        )}
      </Stack>
    </Surface>
  );
}
