import { Link, makeStyles, Text, tokens } from '@fluentui/react-components';
import { HistoryRegular } from '@fluentui/react-icons';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  listChanges,
  type Change,
  type ChangeKind,
  type ChangeSummary,
  type FindingState,
} from '../../../shared/contract/changes.ts';
import { counted } from '../../../shared/counted.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { PriorityTag, Tag } from '../../components/badges.tsx';
import { AssetTimeline } from '../../components/changes/asset-timeline.tsx';
import { BeforeAfter } from '../../components/changes/before-after.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { dateTime } from '../../components/format.ts';
import { HAIRLINE, Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { PriorityRow } from '../../components/opportunities/opportunity-card.tsx';
import { opportunityDrawer } from '../../components/overlay-params.ts';
import { SideDrawer } from '../../components/overlays.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useCursors } from '../../components/use-cursors.ts';
import { useUrlState } from '../../components/use-url-state.ts';

const NONE: Record<ChangeKind, string> = {
  new: 'No scan found anything new',
  back: 'Nothing that was fixed came back',
  fixed: 'No scan found anything fixed',
  unchecked: 'No finding became unreadable',
};

const useStyles = makeStyles({
  main: { overflowWrap: 'anywhere' },
  title: { color: tokens.colorNeutralForeground1, fontWeight: tokens.fontWeightSemibold },
  when: { marginLeft: 'auto' },
  states: {
    display: 'grid',
    gridTemplateColumns: 'max-content minmax(0, 1fr)',
    gap: `${tokens.spacingVerticalXXS} ${tokens.spacingHorizontalM}`,
  },
  footer: {
    borderTop: HAIRLINE,
    paddingInline: tokens.spacingHorizontalL,
    ':empty': { display: 'none' },
  },
});

export function ChangeList({
  kind,
  summary: { from, to, totals },
}: {
  kind: ChangeKind;
  summary: ChangeSummary;
}): ReactElement {
  const styles = useStyles();
  const { cursor, pager } = useCursors();
  const [inspected, inspect] = useState<Change | null>(null);
  const query = useCompanyQuery(
    listChanges,
    { from, to, kind, limit: PAGE_SIZE, cursor },
    { placeholderData: keepPreviousData },
  );
  if (!query.data) return <Pending label="Loading changes" queries={[query]} />;
  const nextCursor = query.isPlaceholderData ? null : query.data.nextCursor;
  if (query.data.data.length === 0 && !cursor) {
    return <EmptyState icon={HistoryRegular} title={NONE[kind]} detail="Try a longer period." />;
  }
  return (
    <>
      <Rows label="Changes">
        {query.data.data.map((change) => (
          <ChangeRow key={change.id} change={change} onInspect={() => inspect(change)} />
        ))}
      </Rows>
      <div className={styles.footer}>
        <Pager total={totals[kind]} {...pager(nextCursor)} />
      </div>
      {inspected && (
        <SideDrawer
          title={`Timeline of ${inspected.asset_name}`}
          width={680}
          onClose={() => inspect(null)}
        >
          <AssetTimeline assetId={inspected.asset_id} />
        </SideDrawer>
      )}
    </>
  );
}

function ChangeRow({ change, onInspect }: { change: Change; onInspect: () => void }): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const isSettled = change.kind === 'fixed';
  return (
    <PriorityRow priority={isSettled ? null : change.priority}>
      <Stack gap="xs" grow className={styles.main}>
        <Row wrap>
          <AppLink
            to={{ search: searchWith(opportunityDrawer(change.oppo_id)) }}
            className={styles.title}
          >
            {change.title}
          </AppLink>
          <PriorityTag priority={change.priority} isSettled={isSettled} />
          <span className={styles.when}>
            <Muted>{dateTime(change.at)}</Muted>
          </span>
        </Row>
        <Row wrap>
          <Link aria-label={`Timeline of ${change.asset_name}`} onClick={onInspect}>
            {change.asset_name}
          </Link>
          {change.isAssetGone && <Tag tone="neutral">Deleted</Tag>}
          <Muted>
            {PLATFORM_NAMES[change.platform]} · {change.account_name}
          </Muted>
        </Row>
        <div className={styles.states}>
          <Muted>Before</Muted>
          <Text size={200}>{stateInWords(change.before)}</Text>
          <Muted>After</Muted>
          <Text size={200}>{stateInWords(change.after)}</Text>
        </div>
        {change.facts.length > 0 && (
          <Disclosure title={`${counted(change.facts.length, 'fact')} changed`}>
            <BeforeAfter facts={change.facts} />
          </Disclosure>
        )}
      </Stack>
    </PriorityRow>
  );
}

function stateInWords(finding: FindingState | null): string {
  if (finding === null) return 'Not seen yet.';
  if (finding.gap) return `Not checked. ${finding.gap.message} ${finding.gap.cure}`;
  if (finding.state === 'gone') return 'The asset was gone, or the rule did not apply to it.';
  return finding.evidence;
}
