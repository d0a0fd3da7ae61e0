import {
  Button,
  makeStyles,
  mergeClasses,
  Text,
  tokens,
  Tooltip,
} from '@fluentui/react-components';
import { PersonEditRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { statusOf } from '../../../shared/domain/opportunity-filter.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { SWEEPER_LABELS, type Priority } from '../../../shared/domain/priority.ts';
import { ExposureTag, PRIORITY_COLORS, PriorityTag, StatusTag, Tag } from '../badges.tsx';
import { dateTime } from '../format.ts';
import { Muted, PHONE, Row, Stack } from '../layout.tsx';
import { AppLink } from '../links.tsx';
import { opportunityDrawer } from '../overlay-params.ts';
import { useUrlState } from '../use-url-state.ts';
import { affectedAssets } from './affected-assets.ts';
import { FixButton } from './fix-button.tsx';
import { AssigneeTag, OverdueTag } from './work-tags.tsx';

const useStyles = makeStyles({
  row: {
    position: 'relative',
    isolation: 'isolate',
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalM}`,
    padding: `${tokens.spacingVerticalMNudge} ${tokens.spacingHorizontalL}`,
  },
  bar: { position: 'absolute', inset: '0 auto 0 0', width: tokens.strokeWidthThicker },
  clickable: { ':hover': { backgroundColor: tokens.colorNeutralBackground1Hover } },
  main: { flex: '1 1 270px' },
  title: {
    color: tokens.colorNeutralForeground1,
    fontWeight: tokens.fontWeightSemibold,
    // The whole row is the link's target.
    '::after': { content: '""', position: 'absolute', inset: 0 },
  },
  raised: { position: 'relative' },
  rank: {
    zIndex: 1,
    minWidth: '36px',
    flexShrink: 0,
    paddingInline: 0,
    color: tokens.colorNeutralForeground3,
  },
  assets: {
    flex: '1 1 160px',
    minWidth: 0,
    overflow: 'hidden',
    whiteSpace: 'nowrap',
    textOverflow: 'ellipsis',
    color: tokens.colorNeutralForeground3,
    [PHONE]: { flexBasis: '100%', whiteSpace: 'normal', overflowWrap: 'anywhere' },
  },
  side: { marginLeft: 'auto', [PHONE]: { flexGrow: 1 } },
  origin: {
    flexGrow: 1,
    maxWidth: '220px',
    alignItems: 'flex-end',
    color: tokens.colorNeutralForeground2,
    '> *': { maxWidth: '100%' },
    [PHONE]: { alignItems: 'flex-start', marginRight: 'auto' },
  },
  status: { minWidth: '44px', justifyContent: 'center' },
  reasons: { margin: 0, paddingLeft: tokens.spacingHorizontalL },
});

/** A list item with its priority's colour down the side; grey where nothing is to be fixed. */
export function PriorityRow({
  priority,
  className,
  children,
}: {
  priority: Priority | null;
  className?: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  const backgroundColor = tokens[priority ? PRIORITY_COLORS[priority] : 'colorNeutralStroke1'];
  return (
    <li className={mergeClasses(styles.row, className)}>
      <span className={styles.bar} style={{ backgroundColor }} />
      {children}
    </li>
  );
}

export function SelfReportedTag(): ReactElement {
  return (
    <Tag tone="neutral" icon={<PersonEditRegular />}>
      Self-reported
    </Tag>
  );
}

export function OpportunityCard({
  opportunity,
  isCompact,
}: {
  opportunity: Opportunity;
  isCompact?: boolean;
}): ReactElement {
  const styles = useStyles();
  const { searchWith, push } = useUrlState();
  const { oppo_id, rank, rule_priority_id: priority } = opportunity;
  const isOpen = opportunity.label === 'Open';
  const open = opportunityDrawer(oppo_id);
  const isVulnerability = opportunity.platform === 'SWEEPER' && isOpen && !isCompact;
  return (
    <PriorityRow priority={isOpen ? priority : null} className={styles.clickable}>
      <Row className={styles.main}>
        {rank !== null && (
          <Tooltip
            relationship="description"
            positioning="below-start"
            content={<RankReasons opportunity={opportunity} />}
          >
            <Button
              appearance="transparent"
              size="small"
              aria-label={`Rank #${rank}`}
              className={styles.rank}
              onClick={() => push(open)}
            >
              #{rank}
            </Button>
          </Tooltip>
        )}
        <Stack gap="xs" grow>
          <div>
            <AppLink to={{ search: searchWith(open) }} className={styles.title} data-opens>
              {opportunity.rule_display_name}
            </AppLink>
          </div>
          <Row wrap>
            <PriorityTag priority={priority} isSettled={opportunity.isCompliant} />
            {isOpen && <ExposureTag exposure={opportunity.exposure} />}
            {opportunity.isSelfReported && <SelfReportedTag />}
            {!isCompact && <OverdueTag dueAt={opportunity.due_at} />}
            <AssigneeTag names={opportunity.assignees?.map(({ name }) => name) ?? []} />
            <Text size={200} className={styles.assets}>
              {affectedAssets(opportunity, isCompact ? 0 : 2)}
            </Text>
          </Row>
          {isVulnerability && (
            <Muted>
              {opportunity.description} <strong>{SWEEPER_LABELS[priority]} impact:</strong>{' '}
              {opportunity.important}
            </Muted>
          )}
        </Stack>
      </Row>
      <Row gap="m" className={styles.side}>
        <Stack className={styles.origin}>
          <Text size={200} truncate wrap={false}>
            {PLATFORM_NAMES[opportunity.platform]} · {opportunity.account_name}
          </Text>
          {isOpen && !isCompact && (
            <Muted>Found {dateTime(opportunity.configurationItemCaptureTime)}</Muted>
          )}
        </Stack>
        <Row className={styles.status}>
          <StatusTag status={statusOf(opportunity)} />
        </Row>
        {isOpen && opportunity.has_remediation_steps && (
          <FixButton opportunityId={oppo_id} className={styles.raised} />
        )}
      </Row>
    </PriorityRow>
  );
}

function RankReasons({ opportunity }: { opportunity: Opportunity }): ReactElement {
  return (
    <>
      <strong>Why it ranks #{opportunity.rank}</strong>
      <ul className={useStyles().reasons}>
        {opportunity.rankReasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </>
  );
}
