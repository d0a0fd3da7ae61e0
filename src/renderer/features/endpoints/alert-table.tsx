import { Text } from '@fluentui/react-components';
import { ShieldCheckmarkRegular, ShieldQuestionRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { HalcyonStatus, RansomwareAlert } from '../../../shared/contract/halcyon.ts';
import {
  alertTypeName,
  levelOf,
  triageOf,
  type AlertLevel,
  type TriageStatus,
} from '../../../shared/domain/ransomware-alert.ts';
import { AskButton } from '../../components/ask-button.tsx';
import { Tag, type Tone } from '../../components/badges.tsx';
import { CopyButton } from '../../components/buttons.tsx';
import { dateTime, number } from '../../components/format.ts';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { EmptyState, Loading } from '../../components/states.tsx';
import { ListTable, type Columns } from './list-table.tsx';

const LEVEL_TONES: Record<AlertLevel, Tone> = {
  Block: 'danger',
  Warn: 'warning',
  Audit: 'brand',
  Info: 'neutral',
  Resolved: 'success',
};

const TRIAGE_TONES: Record<TriageStatus, Tone> = {
  New: 'brand',
  'In Review': 'neutral',
  Resolved: 'success',
};

function shortened(label: string, text: string | null): ReactElement | string {
  if (!text) return '--';
  return (
    <Row gap="xs">
      <Text font="monospace" size={200} title={text}>
        {text.slice(0, 8)}
      </Text>
      <CopyButton label={`Copy the ${label}`} text={text} />
    </Row>
  );
}

function twoLines(first: string, second: string | null, title?: string | null): ReactElement {
  return (
    <Stack>
      <Text title={title ?? undefined}>{first}</Text>
      {second && <Muted>{second}</Muted>}
    </Stack>
  );
}

function when(time: string): ReactElement {
  const [day = '', hour = null] = dateTime(time).split(' ');
  return twoLines(day, hour);
}

const COLUMNS: Columns<RansomwareAlert> = {
  'Alert ID': ({ id, details }) => (
    <Row gap="xs">
      {shortened('alert ID', id)}{' '}
      <AskButton
        isCompact
        about={{ kind: 'alert', id }}
        name={`${alertTypeName(details.alertType)} ${id.slice(0, 8)}`}
      />
    </Row>
  ),
  'User ID': ({ details, asset }) => twoLines(details.username ?? '--', asset.name),
  'Last Seen': ({ details }) => when(details.lastOccurredAt),
  'First Seen': ({ details }) => when(details.firstOccurredAt),
  Count: ({ details }) => number(details.totalOccurrences),
  Level: (alert) => <Tag tone={LEVEL_TONES[levelOf(alert)]}>{levelOf(alert)}</Tag>,
  // The level of an unblocked encryption is only Info, so this column says that it ran.
  Type: ({ details }) =>
    twoLines(
      alertTypeName(details.alertType),
      details.action === 'Block' ? null : 'Not blocked',
      details.summary.artifact.filePath,
    ),
  'Offending Hash': ({ details }) => shortened('hash', details.summary.artifact.sha256),
  'Display Status': ({ details }) => details.displayStatus,
  'Triage Status': (alert) => <Tag tone={TRIAGE_TONES[triageOf(alert)]}>{triageOf(alert)}</Tag>,
};

export function AlertTable({ alerts }: { alerts: readonly RansomwareAlert[] }): ReactElement {
  return <ListTable label="Alerts" items={alerts} columns={COLUMNS} />;
}

/** "None" is said only of a fetch that worked. */
export function NoAlerts({
  status,
  isFiltered = false,
}: {
  status: HalcyonStatus;
  isFiltered?: boolean;
}): ReactElement {
  if (status.error)
    return (
      <EmptyState
        icon={ShieldQuestionRegular}
        title="Alerts could not be read"
        detail="There may be some that are not shown here."
      />
    );
  if (!status.fetchedAt) return <Loading label="Fetching alerts from Halcyon" />;
  return (
    <EmptyState
      icon={ShieldCheckmarkRegular}
      title="No Alerts Found"
      detail={
        isFiltered
          ? 'Change the search or the filters.'
          : 'Halcyon has raised none in the last 90 days. Parapet asks again every few minutes.'
      }
    />
  );
}
