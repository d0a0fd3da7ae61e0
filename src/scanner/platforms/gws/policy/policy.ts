import { z } from 'zod';
import type { SettingValue } from '../facts.ts';

/** One setting's value for some users. */
export interface Policy {
  setting: string;
  value: SettingValue;
  /** An id. Absent for the top unit. */
  unit?: string;
  /** `groups/ID`, or the name of one of Google's own groups. */
  group?: string;
  /** The clauses that limit it to holders of some licences; empty where it is for everyone. */
  licences?: string;
  /** Google's starting value, rather than an admin's choice. */
  isSystem?: boolean;
  sortOrder: number;
}

export const policySchema: z.ZodType<Policy> = z
  .object({
    type: z.string().optional(),
    policyQuery: z.object({
      orgUnit: z.string().optional(),
      group: z.string().optional(),
      query: z.string().default(''),
      sortOrder: z.number(),
    }),
    setting: z.object({
      type: z.string().startsWith('settings/'),
      value: z.record(z.string(), z.unknown()).default({}),
    }),
  })
  .transform(({ type, policyQuery: { orgUnit, group, query, sortOrder }, setting }) => ({
    setting: setting.type.slice('settings/'.length),
    value: setting.value,
    unit: orgUnit?.replace('orgUnits/', '') || undefined,
    group: group || undefined,
    licences: query.match(/!?entity\.licenses\.exists\([^)]*\)/g)?.join(' && ') ?? '',
    isSystem: type === 'SYSTEM',
    sortOrder,
  }));
