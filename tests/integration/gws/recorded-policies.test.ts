import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { policySchema } from '../../../src/scanner/platforms/gws/policy/policy.ts';
import {
  applying,
  audiencesOf,
  reduce,
} from '../../../src/scanner/platforms/gws/policy/reduction.ts';
import { SETTING_NAMES, SETTINGS } from '../../../src/scanner/platforms/gws/policy/settings.ts';
import { describeUnits } from '../../../src/scanner/platforms/gws/policy/units.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { connect } from './harness.ts';

const FOLDER = join(REPOSITORY, '../shared/samples');
const sample = (name: string) => JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'));
const policyCase = (name: string) => sample(`google-workspace/policy-api/${name}`);
const flat = (setting: string) => setting.replace('.', '_');

/** No rule reads this one, but it is the samples' only merge of several fields. */
const REDUCERS: Record<string, { reducer: 'max' | 'merge' }> = {
  ...SETTINGS,
  'chat.chat_history': { reducer: 'merge' },
};

/** What each unit or group sets, under the names that the samples use. */
function reduced({ orgunits, groups, policies, responses }: any) {
  const wire = policies ?? responses.flatMap((page: any) => page.policies ?? []);
  const top = Object.keys(orgunits).find((id) => orgunits[id].path === '/');
  const units = Object.entries<any>(orgunits).map(([id, { path }]) => ({
    id,
    path,
    parentId: id === top ? undefined : top,
  }));
  const parsed = wire.map((each: unknown) => policySchema.parse(each));
  return audiencesOf(units, parsed).flatMap((audience) => {
    const { unit, group } = audience;
    const parents = unit.path.split('/').slice(1, -1).join('/');
    const suffix = group
      ? ` (group ${groups[group.replace('groups/', '')] ?? group})`
      : parents && ` (in ${parents})`;
    return [...audience.policies.keys()].map((setting) => ({
      name: orgunits[unit.id].name + suffix,
      setting: flat(setting),
      value: reduce(applying(audience, setting), REDUCERS[setting]?.reducer ?? 'max'),
    }));
  });
}

describe.skipIf(!existsSync(FOLDER))('the recorded replies in ../shared/samples', () => {
  test.each(['reducer1', 'reducer2'])('%s reduces as expected', (name) => {
    const given = policyCase(name);
    expect(
      Object.fromEntries(
        reduced(given).map((each) => [`${each.name}/${each.setting}`, each.value]),
      ),
    ).toEqual(
      Object.fromEntries(
        Object.entries<any>(given.results).map(([key, { setting }]) => [key, setting.value]),
      ),
    );
  });

  test.each([
    ['get_policies1', 12],
    ['get_policies2', 11],
  ])('%s reduces as expected, in %i settings', (name, count) => {
    const given = policyCase(name);
    const ours = reduced(given);
    expect(ours.map(({ value }) => value)).toEqual(
      ours.map((each) => given.results[each.name]?.[each.setting]),
    );
    expect(ours).toHaveLength(count);
  });

  test('defaults1 gives the defaults that we fill in', () => {
    const expected = policyCase('defaults1').results.topOU;
    const { settings, lacks } = describeUnits([{ id: 'top', path: '/' }], [], {})[0]!.fact;
    const compared = SETTING_NAMES.filter(
      (name) => expected[flat(name)] && !name.endsWith('service_status'),
    ).flatMap((name) =>
      Object.entries(settings[name].value).map(([field, value]) => [
        value,
        expected[flat(name)][field] ?? null,
      ]),
    );
    expect(compared.map(([ours]) => ours)).toEqual(compared.map(([, theirs]) => theirs));
    expect(compared).toHaveLength(11);
    expect(lacks).toEqual(expect.arrayContaining(['drive_and_docs', 'gmail']));
  });

  test.each(['spanner', 'sql'])('the %s form of "API disabled" is recognised', async (name) => {
    const [reply] = sample(`gcp/${name}-api-disabled`);
    const { scan } = await connect({
      intercept: ({ url }) => (url.pathname === '/v1/policies' ? reply : undefined),
    });
    expect((await scan()).hidden).toMatchObject([
      {
        kind: 'unit',
        gap: { cause: 'disabled', cure: expect.stringContaining('Cloud Identity API') },
      },
    ]);
  });
});
