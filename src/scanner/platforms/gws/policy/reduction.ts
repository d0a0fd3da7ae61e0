import { sortBy } from '../../../engine/order.ts';
import type { SettingValue } from '../facts.ts';
import type { Policy } from './policy.ts';
import type { Reducer } from './settings.ts';

export interface OrgUnit {
  id: string;
  path: string;
  /** Absent for the top unit. */
  parentId?: string;
}

/** An organizational unit, or the members of a group who are in one. */
export interface Audience {
  unit: OrgUnit;
  group?: string;
  parent?: Audience;
  /** Its own, by setting. */
  policies: Map<string, Policy[]>;
}

export interface Applied extends Policy {
  source: Audience;
}

/** Every unit, and every group that has a policy. Policies of deleted units are dropped. */
export function audiencesOf(units: readonly OrgUnit[], policies: readonly Policy[]): Audience[] {
  const top = units.find(({ parentId }) => parentId === undefined);
  const byUnit = Map.groupBy(policies, ({ unit }) => unit ?? top?.id);
  const children = Map.groupBy(units, ({ parentId }) => parentId);
  const bySetting = (own: Policy[] = []): Audience['policies'] =>
    Map.groupBy(own, ({ setting }) => setting);

  function descend(unit: OrgUnit, parent?: Audience): Audience[] {
    const byGroup = Map.groupBy(byUnit.get(unit.id) ?? [], ({ group }) => group);
    const self: Audience = { unit, parent, policies: bySetting(byGroup.get(undefined)) };
    const groups = [...byGroup]
      .filter(([group]) => group !== undefined)
      .map(([group, own]) => ({ unit, group, parent: self, policies: bySetting(own) }));
    const below = (children.get(unit.id) ?? []).flatMap((child) => descend(child, self));
    return [self, ...groups, ...below];
  }
  return top ? descend(top) : [];
}

/** An audience, then each that it inherits from. */
export function lineageOf(audience: Audience): Audience[] {
  return [audience, ...(audience.parent ? lineageOf(audience.parent) : [])];
}

/** Greatest sort order first. Of two that tie the nearer wins, and never the order of the list. */
export function applying(audience: Audience, setting: string): Applied[] {
  return lineageOf(audience)
    .flatMap((source) =>
      sortBy(source.policies.get(setting) ?? [], ({ value }) => JSON.stringify(value)).map(
        (policy) => ({ ...policy, source }),
      ),
    )
    .sort((a, b) => b.sortOrder - a.sortOrder);
}

/** Google's reduction: Max takes the first policy whole, and Merge each field from the first that has it. */
export function reduce(ranked: readonly Policy[], reducer: Reducer): SettingValue {
  const counted = reducer === 'max' ? ranked.slice(0, 1) : ranked.toReversed();
  return Object.fromEntries(counted.flatMap(({ value }) => Object.entries(value)));
}
