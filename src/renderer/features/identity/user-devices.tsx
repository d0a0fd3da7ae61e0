import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { listUserDevices, type DeviceRecord } from '../../../shared/contract/devices.ts';
import { AREAS } from '../../../shared/domain/area.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AgentTag, DeviceRiskTag } from '../../components/device-tags.tsx';
import { dateTime, systemName } from '../../components/format.ts';
import {
  Fact,
  Facts,
  HAIRLINE,
  Heading,
  Muted,
  Panel,
  Row,
  Stack,
} from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { Scroller } from '../../components/scroller.tsx';
import { Pending } from '../../components/states.tsx';

const useStyles = makeStyles({
  card: {
    padding: tokens.spacingHorizontalM,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusLarge,
    overflowWrap: 'anywhere',
  },
  groups: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(240px, 100%), 1fr))',
    alignItems: 'start',
    gap: tokens.spacingHorizontalL,
    fontSize: tokens.fontSizeBase200,
  },
});

export function UserDevices({ userId }: { userId: string }): ReactElement {
  const query = useCompanyQuery(listUserDevices, { id: userId });
  const hasSource = useAccounts().data?.some(({ platform }) =>
    AREAS.endpoint.platforms.includes(platform),
  );
  const records = query.data?.devices.flatMap((device) => device.records);
  return (
    <Panel
      title="Device Information"
      aside={hasSource && <AppLink to="/endpoint-health">Assign devices</AppLink>}
    >
      {!records && (
        <Pending
          label="Loading device information..."
          failure="Failed to fetch device information"
          queries={[query]}
        />
      )}
      {records?.length === 0 && (
        <Muted>
          {hasSource ? 'No device information found' : 'No device information available'}
        </Muted>
      )}
      {records && records.length > 0 && (
        <Scroller label="devices" height={300}>
          <Stack gap="s">
            {records.map((record) => (
              <DeviceCard key={record.id} record={record} />
            ))}
          </Stack>
        </Scroller>
      )}
    </Panel>
  );
}

/** What the platform does not say is left out. */
function Group({
  title,
  facts,
}: {
  title: string;
  facts: Record<string, ReactElement | string | null | undefined>;
}): ReactElement | null {
  const told = Object.entries(facts).filter(([, value]) => value);
  if (told.length === 0) return null;
  return (
    <Stack gap="xs">
      <Text size={200} weight="semibold">
        {title}
      </Text>
      <Facts>
        {told.map(([label, value]) => (
          <Fact key={label} label={label}>
            {value}
          </Fact>
        ))}
      </Facts>
    </Stack>
  );
}

function DeviceCard({ record }: { record: DeviceRecord }): ReactElement {
  const styles = useStyles();
  const { name, platform, state, risk, agent, system, detailed_value: told } = record;
  return (
    <Stack gap="s" className={styles.card}>
      <Row wrap>
        <Heading level={3}>{name}</Heading>
        <AgentTag state={state} />
        <Muted>{PLATFORM_NAMES[platform]}</Muted>
      </Row>
      <div className={styles.groups}>
        <Group
          title="Endpoint"
          facts={{
            OS: told.osPlatform && systemName(told.osPlatform),
            Risk: risk === 'Not rated' ? null : <DeviceRiskTag risk={risk} />,
            Status: told.healthStatus,
            'Last Seen': told.lastSeen && dateTime(told.lastSeen),
            IP: told.lastIpAddress,
          }}
        />
        <Group
          title="Management"
          facts={{
            'Computer Name': told.computerDnsName,
            'Managed By': told.managedBy,
            'Onboarding Status': told.onboardingStatus,
            'Exposure Level': told.exposureLevel,
          }}
        />
        <Group
          title="Agent"
          facts={{
            NAME: agent?.name,
            VERSION: agent?.version,
            DRIVER_VERSION: agent?.driver_version,
          }}
        />
        <Group
          title="System"
          facts={{
            'BOOTED ON': system?.boot_time && dateTime(system.boot_time),
            MANUFACTURER: system?.manufacturer,
            MODEL: system?.model,
            TYPE: system?.type,
            PROCESSOR: system?.processor,
          }}
        />
      </div>
    </Stack>
  );
}
