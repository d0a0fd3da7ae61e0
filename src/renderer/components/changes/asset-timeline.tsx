import { Button, makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  CHANGE_LABELS,
  getAssetTimeline,
  HISTORY_DAYS,
  type TimelineEntry,
} from '../../../shared/contract/changes.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Tag, type Tone } from '../badges.tsx';
import { dateTime } from '../format.ts';
import { Muted, Row, Rows, Stack } from '../layout.tsx';
import { PAGE_SIZE } from '../pager.tsx';
import { Pending } from '../states.tsx';
import { BeforeAfter } from './before-after.tsx';

const KINDS: Record<TimelineEntry['kind'], [string, Tone]> = {
  new: [CHANGE_LABELS.new, 'danger'],
  back: [CHANGE_LABELS.back, 'danger'],
  fixed: [CHANGE_LABELS.fixed, 'success'],
  unchecked: ['Not checked', 'warning'],
  checked: ['Checked again', 'neutral'],
  exempted: ['Accepted', 'neutral'],
  restored: ['Restored', 'neutral'],
  seen: ['Discovered', 'brand'],
  changed: ['Changed', 'brand'],
  deleted: ['Deleted', 'neutral'],
};

const useStyles = makeStyles({
  entry: { paddingBlock: tokens.spacingVerticalS, overflowWrap: 'anywhere' },
});

/** One page, which adds the next below itself when asked. */
export function AssetTimeline({
  assetId,
  cursor,
}: {
  assetId: string;
  cursor?: string;
}): ReactElement {
  const styles = useStyles();
  const [wantsMore, setWantsMore] = useState(false);
  const query = useCompanyQuery(getAssetTimeline, { id: assetId, limit: PAGE_SIZE, cursor });
  if (!query.data) return <Pending label="Loading the timeline" queries={[query]} />;
  const { data: entries, nextCursor } = query.data;
  return (
    <Stack gap="xs">
      <Rows label="Timeline">
        {entries.map(({ id, at, kind, title, detail, facts }) => (
          <li key={id} className={styles.entry}>
            <Stack gap="xs">
              <Row wrap>
                <Muted>{dateTime(at)}</Muted>
                <Tag tone={KINDS[kind][1]}>{KINDS[kind][0]}</Tag>
                {title && <Text weight="semibold">{title}</Text>}
              </Row>
              {detail && <Text size={200}>{detail}</Text>}
              {facts.length > 0 && <BeforeAfter facts={facts} />}
            </Stack>
          </li>
        ))}
      </Rows>
      {nextCursor === null ? (
        <Muted>Nothing earlier. History is kept for {HISTORY_DAYS} days.</Muted>
      ) : wantsMore ? (
        <AssetTimeline assetId={assetId} cursor={nextCursor} />
      ) : (
        <Row>
          <Button size="small" onClick={() => setWantsMore(true)}>
            Show earlier
          </Button>
        </Row>
      )}
    </Stack>
  );
}
