import { Button } from '@fluentui/react-components';
import { WrenchRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { FINDING_TABS, type FindingTab } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { statusOf } from '../../../shared/domain/opportunity-filter.ts';
import { isBuiltIn, isImported, PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { PRIORITY_LABELS } from '../../../shared/domain/priority.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useSession } from '../../api/session.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { AffectedLessons } from '../../components/affected-lessons.tsx';
import { AskButton } from '../../components/ask-button.tsx';
import { ExposureTag, PriorityTag, StatusTag, Tag } from '../../components/badges.tsx';
import { dateTime, tabCount } from '../../components/format.ts';
import { Muted, Row, Section, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { SelfReportedTag } from '../../components/opportunities/opportunity-card.tsx';
import { OverdueTag } from '../../components/opportunities/work-tags.tsx';
import { remediationDialog } from '../../components/overlay-params.ts';
import { SideDrawer } from '../../components/overlays.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { FindingList } from './finding-list.tsx';
import { TABS } from './tabs.ts';
import { VerifyButton } from './verify-button.tsx';

const FIRST_TABS: Record<Opportunity['label'], FindingTab> = {
  Open: 'nonCompliant',
  Closed: 'compliant',
  'Not checked': 'notChecked',
};

export function OpportunityDrawer({
  opportunity,
  onClose,
}: {
  opportunity: Opportunity;
  onClose: () => void;
}): ReactElement {
  const { push } = useUrlState();
  const settingsPage = useSession().isCompanyMode ? '/management' : '/setting';
  const accounts = useAccounts().data ?? [];
  const { label, rank, counts, rule_display_name: title } = opportunity;
  return (
    <SideDrawer
      title={isBuiltIn(opportunity.platform) ? title : `${title} [${opportunity.account_id}]`}
      width={760}
      onClose={onClose}
      summary={
        <Row spread wrap>
          <Row wrap>
            <PriorityTag
              priority={opportunity.rule_priority_id}
              isSettled={opportunity.isCompliant}
            />
            <StatusTag status={statusOf(opportunity)} />
            {opportunity.isSelfReported && <SelfReportedTag />}
            {isImported(opportunity.platform) && (
              <Tag tone="neutral">{`Imported from ${PLATFORM_NAMES[opportunity.platform]}`}</Tag>
            )}
            {label === 'Open' && (
              <>
                <ExposureTag exposure={opportunity.exposure} />
                <OverdueTag dueAt={opportunity.due_at} />
                <Muted>Found {dateTime(opportunity.configurationItemCaptureTime)}</Muted>
              </>
            )}
            {opportunity.account_name !== opportunity.account_id && (
              <Muted>in {opportunity.account_name}</Muted>
            )}
          </Row>
          <Row>
            <VerifyButton
              opportunity={opportunity}
              label={counts.failing > 0 ? 'Verify fix' : 'Check again'}
            />
            {opportunity.has_remediation_steps && (
              <Button
                appearance={label === 'Open' ? 'primary' : 'secondary'}
                icon={<WrenchRegular />}
                onClick={() => push(remediationDialog(opportunity.oppo_id))}
              >
                Fix It
              </Button>
            )}
          </Row>
        </Row>
      }
    >
      <AccountErrors accounts={accounts.filter(({ id }) => id === opportunity.integration_id)} />
      <Section title="What are we looking for?">{opportunity.description || 'N/A'}</Section>
      <Section title="Why is this important?">{opportunity.important || 'N/A'}</Section>
      {Boolean(opportunity.lessons?.length) && (
        <AffectedLessons key={counts.failing} opportunity={opportunity} />
      )}
      {rank !== null && (
        <Section title={`Why does it rank #${rank}?`}>
          {opportunity.rankReasons.join(' · ')}
        </Section>
      )}
      <Row spread wrap>
        <Muted>
          {[opportunity.rule_code, ...opportunity.benchmarks].join(' · ')}
          {opportunity.usual_priority_id &&
            ` · Usually “${PRIORITY_LABELS[opportunity.usual_priority_id]}”`}
          {' · '}
          <AppLink
            inline
            to={`${settingsPage}?tab=priorities&search=${encodeURIComponent(opportunity.rule_code)}`}
          >
            Change priority
          </AppLink>
        </Muted>
        <AskButton
          about={{ kind: 'opportunity', id: opportunity.oppo_id }}
          name={opportunity.rule_display_name}
          onAsk={onClose}
        />
      </Row>
      {(opportunity.assets_num > 0 || counts.unknown > 0) && (
        <AssetTabs opportunity={opportunity} />
      )}
    </SideDrawer>
  );
}

function AssetTabs({ opportunity }: { opportunity: Opportunity }): ReactElement {
  const { params, replace } = useUrlState();
  // Chosen once, so that the tab stays put when the last failing asset is fixed.
  const [firstTab] = useState(FIRST_TABS[opportunity.label]);
  const tab = FINDING_TABS.find((name) => name === params.get('findings')) ?? firstTab;
  const countOf = (name: FindingTab): number => opportunity.counts[TABS[name].count];
  const tabs = FINDING_TABS.filter(
    (key) => key !== 'notChecked' || key === tab || countOf(key) > 0,
  ).map((key) => ({ key, label: `${TABS[key].label} (${tabCount(countOf(key))})` }));
  return (
    <Stack gap="m">
      <Tabs
        label="Assets"
        ruled
        tabs={tabs}
        value={tab}
        onChange={(findings) => replace({ findings })}
      />
      <div role="tabpanel" aria-label={TABS[tab].label}>
        <FindingList key={tab} opportunity={opportunity} tab={tab} />
      </div>
    </Stack>
  );
}
