import { isIP } from 'node:net';
import {
  AGENT_STATES,
  DEVICE_RISKS,
  type Device,
  type DeviceRecord,
} from '../../shared/contract/devices.ts';
import { osFamily } from '../../shared/domain/os-family.ts';

/** One computer's records. The first names it, and its id is the device's. */
export type Computer = readonly [DeviceRecord, ...DeviceRecord[]];

function fullName({ name }: DeviceRecord): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/\.(local)?$/, '');
}

function hostName(record: DeviceRecord): string {
  const name = fullName(record);
  return isIP(name) ? name : (name.split('.')[0] ?? name);
}

function mayBeSame(a: DeviceRecord, b: DeviceRecord): boolean {
  const [familyA, familyB] = [a, b].map(({ detailed_value }) =>
    osFamily(detailed_value.osPlatform),
  );
  const hasOneDomain =
    fullName(a) === fullName(b) || [a, b].some((each) => fullName(each) === hostName(each));
  return a.platform !== b.platform && hasOneDomain && (!familyA || !familyB || familyA === familyB);
}

/** Among namesakes, two are joined only if each is the other's one candidate. */
function pairUp(namesakes: readonly DeviceRecord[]): Computer[] {
  const [first, second] = Map.groupBy(namesakes, ({ platform }) => platform).values();
  const candidateOf = (record: DeviceRecord): DeviceRecord | undefined => {
    const others = (record.platform === first?.[0]?.platform ? second : first) ?? [];
    // Virtual desktops share a name by the thousand, and a second candidate settles it.
    const candidates = others
      .values()
      .filter((other) => mayBeSame(record, other))
      .take(2)
      .toArray();
    return candidates.length === 1 ? candidates[0] : undefined;
  };
  return namesakes.flatMap((record): Computer[] => {
    const other = candidateOf(record);
    if (!other || candidateOf(other) !== record) return [[record]];
    return record.platform === 'MICROSOFT_DEFENDER' ? [[record, other]] : [];
  });
}

/** Joins Defender's and Halcyon's records by host name. Two of one platform are never joined. */
export function joinRecords(records: readonly DeviceRecord[]): Computer[] {
  return [...Map.groupBy(records, hostName).values()].flatMap(pairUp);
}

export function describeDevice(records: Computer, owner: Device['owner']): Device {
  const [{ id, name }] = records;
  const told = records.map(({ detailed_value }) => detailed_value);
  const ratings = records.map(({ risk }) => risk).filter((risk) => risk !== 'Not rated');
  return {
    id,
    name,
    os: told.flatMap(({ osPlatform }) => osPlatform ?? []).at(-1) ?? null,
    risk: DEVICE_RISKS.find((risk) => ratings.some((rating) => rating === risk)) ?? 'Not rated',
    state:
      AGENT_STATES.find((state) => records.some((record) => record.state === state)) ?? 'Unknown',
    lastSeen:
      told
        .flatMap(({ lastSeen }) => lastSeen ?? [])
        .toSorted()
        .at(-1) ?? null,
    owner,
    records: [...records],
  };
}
