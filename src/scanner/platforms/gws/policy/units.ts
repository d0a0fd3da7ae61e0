import { isDeepStrictEqual } from 'node:util';
import { sortBy } from '../../../engine/order.ts';
import type { AssetRef } from '../../../engine/read.ts';
import { refOf } from '../define.ts';
import type { SettingValue, Unit } from '../facts.ts';
import type { Policy } from './policy.ts';
import {
  type Applied,
  applying,
  type Audience,
  audiencesOf,
  lineageOf,
  type OrgUnit,
  reduce,
} from './reduction.ts';
import { serviceOf, SERVICES, SETTING_NAMES, type SettingName, SETTINGS } from './settings.ts';

const SYSTEM_GROUPS = { WORKSPACE_ALL_ADMIN_GROUP: 'All admins' };

interface InForce {
  name: SettingName;
  value: SettingValue;
  byLicence: SettingValue[];
  /** How many steps up its lineage the nearest audience with a say in it is. */
  distance: number;
}

/** A policy that is only for some licences leaves other users to the next of its own rank. */
function licenceRivals([winner, ...rest]: Applied[]): Applied[] {
  if (!winner?.licences) return [];
  const peers = rest.filter(
    ({ source, isSystem }) => source === winner.source && isSystem === winner.isSystem,
  );
  return peers.filter(({ licences }, index) =>
    [winner, ...peers.slice(0, index)].every(
      (stronger) => stronger.licences && stronger.licences !== licences,
    ),
  );
}

function inForce(audience: Audience, name: SettingName): InForce {
  const { reducer, fields } = SETTINGS[name];
  const judged = Object.keys(fields);
  const ranked = applying(audience, name).filter(
    ({ value }) => reducer === 'max' || judged.some((field) => field in value),
  );
  const valueFrom = (policies: Applied[]): SettingValue => {
    const reduced = reduce(policies, reducer);
    return Object.fromEntries(judged.map((field) => [field, reduced[field] ?? fields[field]]));
  };
  const value = valueFrom(ranked);
  const byLicence = licenceRivals(ranked)
    .map((rival) => valueFrom(ranked.slice(ranked.indexOf(rival))))
    .filter((other) => !isDeepStrictEqual(other, value));
  const lineage = lineageOf(audience);
  const distance = ranked[0] ? lineage.indexOf(ranked[0].source) : lineage.length - 1;
  return { name, value, byLicence, distance };
}

/** Each unit, and each group with settings of its own, as an asset with the settings in force. */
export function describeUnits(
  units: readonly OrgUnit[],
  policies: readonly Policy[],
  groupNames: Record<string, string>,
): (AssetRef & { fact: Unit })[] {
  const names: Record<string, string> = { ...SYSTEM_GROUPS, ...groupNames };
  function nameOf({ unit: { path }, group }: Audience): string {
    if (!group) return path === '/' ? '/ (top unit)' : path;
    return `${names[group] ?? group} (group${path === '/' ? '' : ` in ${path}`})`;
  }

  const present = new Set(policies.map(({ setting }) => serviceOf(setting)));
  const lacks = Object.keys(SERVICES).filter((service) => !present.has(service));
  const judged = policies.filter(({ setting }) => Object.hasOwn(SETTINGS, setting));
  const described = sortBy(audiencesOf(units, judged), nameOf).map((audience) => ({
    audience,
    lineage: lineageOf(audience),
    settings: SETTING_NAMES.map((name) => inForce(audience, name)),
  }));

  const below = new Map(described.map(({ audience }) => [audience, [] as Unit['below']]));
  for (const { audience, lineage, settings } of described) {
    if (audience.group) continue;
    for (const [steps, ancestor] of [...lineage.entries()].slice(1)) {
      const overrides = settings.filter(({ distance }) => distance < steps).map(({ name }) => name);
      below.get(ancestor)?.push({ name: nameOf(audience), overrides });
    }
  }

  return described.map(({ audience, lineage, settings }) => {
    const entries = settings.map(({ name, value, byLicence, distance }) => [
      name,
      {
        value,
        ...(distance > 0 && { from: nameOf(lineage[distance] ?? audience) }),
        ...(byLicence.length > 0 && { byLicence }),
      },
    ]);
    const id = ['orgUnits', audience.unit.id, audience.group ?? []].flat().join('/');
    return {
      ...refOf('unit', id, nameOf(audience)),
      fact: { settings: Object.fromEntries(entries), lacks, below: below.get(audience) ?? [] },
    };
  });
}
