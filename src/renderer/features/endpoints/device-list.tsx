import { Button, Text } from '@fluentui/react-components';
import { EditRegular, LaptopRegular } from '@fluentui/react-icons';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  AGENT_STATES,
  DEVICE_RISKS,
  listDevices,
  listHalcyonDevices,
  type Device,
  type DeviceRecord,
} from '../../../shared/contract/devices.ts';
import { halcyonRecordOf } from '../../../shared/domain/device-query.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { AgentTag, DeviceRiskTag } from '../../components/device-tags.tsx';
import { systemName } from '../../components/format.ts';
import { Muted, Row, Stack, Surface } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { ListFooter } from '../../components/list-footer.tsx';
import { assetDrawer } from '../../components/overlay-params.ts';
import { EmptyState, Pending } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssignDialog } from './assign-dialog.tsx';
import { ListChoice, ListSearch, useChosen, useListQuery } from './list-parts.tsx';
import { ListTable, type Columns } from './list-table.tsx';

const SOURCES = ['MICROSOFT_DEFENDER', 'HALCYON'] as const;
const OWNERS = ['assigned', 'unassigned'] as const;
const SORTS = ['name', 'lastSeen'] as const;

/** Every device, or with `halcyonId` that account's, as Halcyon sees them. */
export function DeviceList({
  halcyonId,
  isWhole,
}: {
  halcyonId?: string;
  isWhole: boolean;
}): ReactElement {
  const paging = useListQuery();
  const filter = {
    platform: useChosen('platform', SOURCES),
    risk: useChosen('risk', DEVICE_RISKS),
    state: useChosen('state', AGENT_STATES),
    owner: useChosen('owner', OWNERS),
  };
  const query = { ...paging, ...filter, sortBy: useChosen('sort', SORTS) };
  const options = { placeholderData: keepPreviousData };
  const all = useCompanyQuery(listDevices, query, { ...options, enabled: !halcyonId });
  const own = useCompanyQuery(
    listHalcyonDevices,
    { ...query, id: halcyonId ?? '' },
    { ...options, enabled: Boolean(halcyonId) },
  );
  const list = halcyonId ? own : all;
  const [assigning, setAssigning] = useState<Device | null>(null);
  const isFiltered = Boolean(paging.search) || Object.values(filter).some(Boolean);
  const found = list.data;
  return (
    <Surface>
      <Stack gap="m">
        <Row wrap>
          <ListSearch label="Search devices" />
          {!halcyonId && (
            <ListChoice
              param="platform"
              label="Source"
              unset="Any source"
              options={SOURCES}
              name={(code) => PLATFORM_NAMES[code]}
            />
          )}
          {!halcyonId && (
            <ListChoice param="risk" label="Risk" unset="Any risk" options={DEVICE_RISKS} />
          )}
          <ListChoice
            param="state"
            label="Agent state"
            unset="Any agent state"
            options={AGENT_STATES}
          />
          <ListChoice
            param="owner"
            label="Owner"
            unset="Any owner"
            options={OWNERS}
            name={(which) => (which === 'assigned' ? 'Assigned' : 'Unassigned')}
          />
          <ListChoice
            param="sort"
            label="Sort by"
            unset="Riskiest first"
            options={SORTS}
            name={(by) => (by === 'name' ? 'By name' : 'Longest unseen first')}
          />
        </Row>
        {!found && (
          <Pending
            label="Loading devices"
            failure="Failed to fetch device information"
            queries={[list]}
          />
        )}
        {found?.total === 0 && (
          <EmptyState
            icon={LaptopRegular}
            title={
              isFiltered ? 'No devices match' : isWhole ? 'No devices' : 'No devices could be read'
            }
            detail={
              isFiltered
                ? 'Change the search or the filters.'
                : isWhole && 'Install the agent on a computer, then scan again.'
            }
          />
        )}
        {found && found.total > 0 && (
          <>
            <ListTable
              label="Devices"
              items={found.devices}
              columns={columnsOf(Boolean(halcyonId), setAssigning)}
            />
            <ListFooter
              page={query.page}
              pageSize={query.pageSize}
              total={found.total}
              isSettled={!list.isPlaceholderData}
            />
          </>
        )}
      </Stack>
      {assigning && <AssignDialog device={assigning} onClose={() => setAssigning(null)} />}
    </Surface>
  );
}

function seen(time: string | null | undefined): ReactElement | string {
  return time ? <TimeAgo time={time} /> : '--';
}

function columnsOf(isHalcyon: boolean, onAssign: (device: Device) => void): Columns<Device> {
  const first: Columns<Device> = {
    Device: ({ name, os }) => (
      <Stack>
        <Text weight="semibold">{name}</Text>
        {os && <Muted>{systemName(os)}</Muted>}
      </Stack>
    ),
    Owner: (device) => <OwnerCell device={device} onAssign={() => onAssign(device)} />,
  };
  const agents = (records: readonly DeviceRecord[]): ReactElement => (
    <Stack gap="xs">
      {records.map((record) => (
        <AgentLine key={record.id} record={record} />
      ))}
    </Stack>
  );
  return isHalcyon
    ? {
        ...first,
        'Policy group': (device) => halcyonRecordOf(device)?.detailed_value.managedBy ?? '--',
        Version: (device) => halcyonRecordOf(device)?.agent?.version ?? '--',
        'Last heartbeat': (device) => seen(halcyonRecordOf(device)?.detailed_value.lastSeen),
        Agent: ({ records }) => agents(records.filter(({ platform }) => platform === 'HALCYON')),
      }
    : {
        ...first,
        Risk: ({ risk }) => <DeviceRiskTag risk={risk} />,
        'Last seen': ({ lastSeen }) => seen(lastSeen),
        Agent: ({ records }) => agents(records),
      };
}

function AgentLine({
  record: { id, name, platform, state },
}: {
  record: DeviceRecord;
}): ReactElement {
  const { searchWith } = useUrlState();
  return (
    <Row>
      <AgentTag state={state} />
      <AppLink
        to={searchWith(assetDrawer(id))}
        aria-label={`${name} in ${PLATFORM_NAMES[platform]}`}
      >
        {PLATFORM_NAMES[platform]}
      </AppLink>
    </Row>
  );
}

function OwnerCell({
  device: { name, owner },
  onAssign,
}: {
  device: Device;
  onAssign: () => void;
}): ReactElement {
  // One button in both cases, so that the keyboard returns to it from the dialog.
  return (
    <Row gap="xs">
      {owner && (
        <AppLink to={`/identity-access?user=${encodeURIComponent(owner.userId)}`}>
          {owner.name}
        </AppLink>
      )}
      {owner?.isDisabled && <Tag tone="danger">Disabled</Tag>}
      <Button
        size="small"
        appearance={owner ? 'subtle' : 'secondary'}
        aria-label={owner ? `Change the user of ${name}` : `Assign a user to ${name}`}
        icon={owner ? <EditRegular fontSize={16} /> : undefined}
        onClick={onAssign}
      >
        {owner ? undefined : 'Assign'}
      </Button>
    </Row>
  );
}
