import { makeStyles, tokens } from '@fluentui/react-components';
import { ArrowDownRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import { listRules } from '../../../shared/contract/opportunities.ts';
import { counted } from '../../../shared/counted.ts';
import { statusOf } from '../../../shared/domain/opportunity-filter.ts';
import { PLATFORM_NAMES, type PlatformCode } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useOpportunities } from '../../api/opportunities.ts';
import { PriorityTag, StatusTag } from '../../components/badges.tsx';
import { dateTime } from '../../components/format.ts';
import { Item } from '../../components/item-list.tsx';
import { HAIRLINE, Heading, Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { FixButton } from '../../components/opportunities/fix-button.tsx';
import { Pending } from '../../components/states.tsx';

const ACCOUNT_LEVEL = 'This is an account level opportunity';
const ROWS_IN_VIEW = 6;
const MOST_LISTED = 200;

const useStyles = makeStyles({
  scroller: {
    maxHeight: '380px',
    overflowY: 'auto',
    paddingInline: tokens.spacingHorizontalM,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusLarge,
  },
  hint: { justifyContent: 'center', minHeight: '16px', color: tokens.colorNeutralForeground3 },
});

export function PlannedChecks({ platform }: { platform: PlatformCode }): ReactElement {
  const rules = useCompanyQuery(listRules, { platform });
  if (!rules.data) return <Pending label="Loading the checks" queries={[rules]} />;
  const { data } = rules.data;
  return (
    <PreviewList title={`${counted(data.length, 'check')} will run on ${PLATFORM_NAMES[platform]}`}>
      {data.map((rule) => (
        <Item
          key={rule.rule_code}
          title={rule.rule_display_name}
          detail={rule.isAccountLevel && ACCOUNT_LEVEL}
        >
          <PriorityTag priority={rule.rule_priority_id} isSettled={false} />
        </Item>
      ))}
    </PreviewList>
  );
}

export function FoundOpportunities({ platform }: { platform: PlatformCode }): ReactElement {
  const all = useOpportunities();
  const own = all.data?.filter((each) => each.platform === platform);
  // A list from before the scan would read as a clean result.
  if (!own || (own.length === 0 && all.isFetching))
    return <Pending label="Loading opportunities" queries={[all]} />;
  const open = own.filter(({ label }) => label === 'Open').length;
  const unchecked = own.filter((one) => statusOf(one) === 'Not checked').length;
  const found = `${counted(open, 'open opportunity', 'open opportunities')} on ${PLATFORM_NAMES[platform]}`;
  return (
    <PreviewList title={unchecked > 0 ? `${found}, ${unchecked} not checked` : found}>
      {own.slice(0, MOST_LISTED).map((one) => (
        <Item
          key={one.oppo_id}
          title={one.rule_display_name}
          tags={<PriorityTag priority={one.rule_priority_id} isSettled={one.isCompliant} />}
          detail={[
            one.label === 'Open' && `Found ${dateTime(one.configurationItemCaptureTime)}`,
            one.isAccountLevel && ACCOUNT_LEVEL,
          ]
            .filter(Boolean)
            .join(' · ')}
        >
          <StatusTag status={statusOf(one)} />
          {one.label === 'Open' && one.has_remediation_steps && (
            <FixButton opportunityId={one.oppo_id} />
          )}
        </Item>
      ))}
    </PreviewList>
  );
}

function PreviewList({ title, children }: { title: string; children: ReactNode[] }): ReactElement {
  const styles = useStyles();
  const [isAtEnd, setAtEnd] = useState(false);
  const hasMore = children.length > ROWS_IN_VIEW && !isAtEnd;
  return (
    <Stack gap="s">
      <Heading>{title}</Heading>
      <section
        aria-label={title}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
        tabIndex={0}
        className={styles.scroller}
        onScroll={({ currentTarget: box }) =>
          setAtEnd(box.scrollTop + box.clientHeight >= box.scrollHeight - 1)
        }
      >
        <Rows label="Opportunities">{children}</Rows>
      </section>
      <Row gap="xs" className={styles.hint}>
        {hasMore && (
          <>
            <ArrowDownRegular />
            <Muted>Scroll for more</Muted>
          </>
        )}
      </Row>
    </Stack>
  );
}
