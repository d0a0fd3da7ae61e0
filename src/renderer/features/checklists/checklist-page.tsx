import { Button, makeStyles, Text } from '@fluentui/react-components';
import { ClipboardTaskListLtrRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import {
  getChecklist,
  listChecklists,
  type Checklist,
} from '../../../shared/contract/checklists.ts';
import { disconnectIntegration } from '../../../shared/contract/integrations.ts';
import { pageOf } from '../../../shared/domain/area.ts';
import { progressOf } from '../../../shared/domain/checklist.ts';
import { webLink } from '../../../shared/domain/web-link.ts';
import { hasCode } from '../../api/call.ts';
import { refresh, useCompanyQuery } from '../../api/company-data.ts';
import { useDesktopStatus } from '../../api/desktop.ts';
import { useSession } from '../../api/session.ts';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { Muted, Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { AppLink, ExternalLink } from '../../components/links.tsx';
import { SelfReportedTag } from '../../components/opportunities/opportunity-card.tsx';
import { checklistsDrawer } from '../../components/overlay-params.ts';
import { EmptyState, Notice, Pending } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ItemRow } from './item-row.tsx';
import { ChecklistProgress } from './progress.tsx';
import { CHECKLIST_READS } from './use-draft.ts';

const LOADING = 'Loading the checklist';

/** Often enough to see what a colleague is answering. */
const POLL = 10_000;

const useStyles = makeStyles({
  page: { maxWidth: '920px', marginInline: 'auto', overflowWrap: 'anywhere' },
  title: { margin: 0 },
});

export function ChecklistPage(): ReactElement {
  const { id } = useParams();
  const list = useCompanyQuery(listChecklists, {}, { staleTime: 0 });
  const launched = list.data?.launched.find(({ integrationId }) => integrationId === id);
  if (launched) return <Answering key={id} {...launched} />;
  return list.data && !list.isFetching ? <Missing /> : <Pending label={LOADING} queries={[list]} />;
}

function Missing(): ReactElement {
  const { push } = useUrlState();
  return (
    <EmptyState
      icon={ClipboardTaskListLtrRegular}
      title="There is no such checklist"
      detail="It may have been deleted, or belong to another company."
    >
      <Button onClick={() => push(checklistsDrawer(true))}>Show all checklists</Button>
    </EmptyState>
  );
}

function Answering({
  integrationId,
  checklistPlatform: platform,
}: Pick<Checklist, 'integrationId' | 'checklistPlatform'>): ReactElement {
  const styles = useStyles();
  const { isLapsed } = useSession().company.plan;
  const isOffline = useDesktopStatus((status) => status?.team?.isOffline ?? false);
  const query = useCompanyQuery(
    getChecklist,
    { platform, integrationId },
    { staleTime: 0, refetchInterval: POLL },
  );
  if (hasCode(query.error, 'NOT_FOUND')) return <Missing />;
  if (!query.data) return <Pending label={LOADING} queries={[query]} />;
  const checklist = query.data.data;
  const isReadOnly = isOffline || isLapsed;
  return (
    <Stack gap="m" className={styles.page}>
      <Summary checklist={checklist} />
      {isReadOnly && (
        <Notice intent="info" title="Read only.">
          {isOffline
            ? 'Answers can be changed once the server can be reached.'
            : 'Answers can be changed once the subscription is renewed.'}
        </Notice>
      )}
      <Surface flush>
        <Rows label="Items">
          {checklist.items.map((item) => (
            <ItemRow
              key={item.ruleCode}
              integrationId={integrationId}
              item={item}
              isReadOnly={isReadOnly}
            />
          ))}
        </Rows>
      </Surface>
    </Stack>
  );
}

function Summary({ checklist }: { checklist: Checklist }): ReactElement {
  const styles = useStyles();
  const navigate = useNavigate();
  const companyId = useSession().company.id;
  const { integrationId: id, platformName, accountId, platformUrl, items } = checklist;
  const name = `${platformName} / ${accountId}`;
  const website = webLink(platformUrl ?? '');
  return (
    <Surface>
      <Stack gap="m">
        <Row spread wrap>
          <Row wrap>
            <Text as="h2" size={400} weight="semibold" className={styles.title}>
              {name}
            </Text>
            <SelfReportedTag />
            {website && <ExternalLink href={website}>{new URL(website).host}</ExternalLink>}
          </Row>
          <Row gap="m">
            <AppLink to={{ pathname: pageOf('CHECKLIST'), search: `?source=${id}` }}>
              View opportunities
            </AppLink>
            <ConfirmButton
              verb="Delete"
              subject={name}
              route={disconnectIntegration}
              input={{ companyId, id }}
              refreshes={[]}
              onDone={() => {
                void refresh(companyId, CHECKLIST_READS);
                void navigate(pageOf('CHECKLIST'), { replace: true });
              }}
            >
              Its answers, notes, attachments and opportunities are deleted for good. The audit log
              keeps its entries.
            </ConfirmButton>
          </Row>
        </Row>
        <ChecklistProgress progress={progressOf(items, useNow())} />
        <Muted>
          Changes are saved as you make them. A “no” opens an opportunity, and an unanswered item
          counts as not checked.
        </Muted>
      </Stack>
    </Surface>
  );
}
