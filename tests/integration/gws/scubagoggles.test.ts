import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gws } from '../../../src/scanner/platforms/gws/platform.ts';
import { SETTING_NAMES } from '../../../src/scanner/platforms/gws/policy/settings.ts';
import { googlePolicy, googleUnit, googleUser, healthyTenant } from '../../support/gws/tenant.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { connect } from './harness.ts';

const FOLDER = join(REPOSITORY, '../shared/samples/google-workspace');
const RECORDED_AT = Date.parse('2026-08-01T00:00:00Z');
const sample = (name: string) =>
  JSON.parse(readFileSync(join(FOLDER, `scubagoggles-${name}.json`), 'utf8'));

/** The export is reduced, and its ids are blanked: this rebuilds the wire form from its names. */
function tenantOf({ policies, tenant_info: { topLevelOU }, super_admins: admins }: any) {
  const paths = new Set(['/']);
  const wire = Object.entries<any>(policies).flatMap(([title, settings]) => {
    const [, name, parents, group] = /^(.+?)(?: \((?:in (.+)|group (.+))\))?$/.exec(title)!;
    const parts = name === topLevelOU ? [] : [...(parents?.split('/') ?? []), name];
    for (const index of parts.keys()) paths.add(`/${parts.slice(0, index + 1).join('/')}`);
    const place = {
      path: `/${parts.join('/')}`,
      group: group?.includes('@') ? `groups/${group}` : group,
    };
    return SETTING_NAMES.flatMap((setting) => {
      const value = settings[setting.replace('.', '_')];
      return value ? googlePolicy(setting, value, place) : [];
    });
  });
  const users = admins.map((_admin: unknown, index: number) =>
    googleUser(`admin${index}`, { isAdmin: true }),
  );
  return { ...healthyTenant(), policies: wire, units: [...paths].map(googleUnit), users };
}

test.skipIf(!existsSync(FOLDER))(
  'the comparison with ScubaGoggles is as the manual says',
  async () => {
    const theirs = new Map<string, string>(
      sample('verdicts').map(({ id, result }: any) => [id, result]),
    );
    const { findings } = await (
      await connect({ tenant: tenantOf(sample('export')) })
    ).scan({ now: RECORDED_AT });
    const rows = gws.rules.flatMap(({ code, benchmarks }) => {
      const ids = benchmarks.filter((id) => id.startsWith('GWS.'));
      if (ids.length === 0) return [];
      const own = findings.filter(({ rule }) => rule === code).map(({ verdict }) => verdict);
      const ours = (['fail', 'unknown', 'pass'] as const).find((verdict) => own.includes(verdict));
      const results = ids.map(
        (id) => ({ Pass: 'pass', Fail: 'fail', Warning: 'fail' })[theirs.get(id)!],
      );
      expect(results).not.toContain(undefined);
      const controls = ids.map((id) => id.slice('GWS.'.length)).join(', ');
      return [[`\`${code}\``, controls, results.includes('fail') ? 'fail' : 'pass', ours]];
    });

    const manual = readFileSync(join(REPOSITORY, 'docs/google-workspace.md'), 'utf8');
    const table = manual
      .slice(manual.indexOf('## Compared with ScubaGoggles'))
      .split('\n')
      .filter((line) => line.startsWith('| `gws-'))
      .map((line) =>
        line
          .split('|')
          .slice(1, 5)
          .map((cell) => cell.trim()),
      );
    expect(table).toEqual(rows);
  },
);
