import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { MS365_PERMISSIONS } from '../../../src/scanner/platforms/ms365/connection.ts';
import { ms365 } from '../../../src/scanner/platforms/ms365/platform.ts';
import { answer } from '../../support/ms365/routes.ts';
import { findingsOf, setUpMs365 } from '../../support/ms365/scans.ts';
import type { Json } from '../../support/ms365/tenant.ts';
import { tenantOfExport } from './scubagear.ts';

const { graph, scan } = await setUpMs365();

const SAMPLES = join(import.meta.dirname, '../../../../shared/samples/microsoft-365');
const DOCS = readFileSync(join(import.meta.dirname, '../../../docs/microsoft-365.md'), 'utf8');

const sample = (name: string) => JSON.parse(readFileSync(join(SAMPLES, `${name}.json`), 'utf8'));

function worstOf(result: ScanResult, rule: string) {
  return (['fail', 'unknown', 'pass'] as const).find(
    (verdict) => findingsOf(result, rule, verdict).length > 0,
  );
}

test('the docs name every permission', () => {
  expect(MS365_PERMISSIONS.filter(({ name }) => !DOCS.includes(`| \`${name}\``))).toEqual([]);
});

describe.skipIf(!existsSync(SAMPLES))('with the shared samples', () => {
  test('ScubaGear’s recorded tenant gives the table in the docs, with each difference explained', async () => {
    const exported = sample('scubagear-export');
    const { tenant, schedules } = tenantOfExport(exported);
    graph.tenant = tenant;
    graph.intercept = (path) =>
      path.includes('ScheduleInstances')
        ? answer({ ...tenant, roleAssignments: schedules }, new URL(path, graph.url))
        : undefined;
    const result = await scan({ now: Date.parse(exported.timestamp_zulu) });
    const published = new Map<string, string>(
      sample('scubagear-verdicts').map((one: Json) => [
        one.PolicyId,
        one.RequirementMet ? 'pass' : 'fail',
      ]),
    );
    const measured = ms365.rules.flatMap(({ code, benchmarks }) =>
      benchmarks.flatMap((benchmark) => {
        const [id] = /MS\.\S+/.exec(benchmark) ?? [];
        return id ? [[id, `\`${code}\``, published.get(id) ?? 'none', worstOf(result, code)]] : [];
      }),
    );
    const rows = [...DOCS.matchAll(/^\| (MS\..*)\|$/gm)].map(([, row]) =>
      row!.split('|').map((cell) => cell.trim()),
    );
    expect(rows.map((row) => row.slice(0, 4))).toEqual(measured);
    expect(rows.filter(([, , theirs, ours, note]) => theirs !== ours && !note)).toEqual([]);
  });

  test('the examples in Graph’s reference are understood', async () => {
    const examples = {
      '/policies/identitySecurityDefaults': 'identitysecuritydefaultsenforcementpolicy-get',
      '/policies/authorizationPolicy': 'authorizationpolicy-get',
      '/identity/conditionalAccess': 'conditionalaccessroot-list-policies',
      '/subscribedSkus': 'subscribedsku-list',
    };
    graph.intercept = (path) => {
      const [, name] = Object.entries(examples).find(([prefix]) => path.startsWith(prefix)) ?? [];
      return name ? { status: 200, body: sample(`graph-docs/${name}`) } : undefined;
    };
    const result = await scan();
    expect(result.assets.find(({ kind }) => kind === 'tenant')?.facts).toMatchObject({
      licences: { P1: false, P2: false },
      accessPolicies: [
        { name: 'SimplePolicy1', state: 'off', controls: ['block'] },
        { name: 'SimplePolicy2', state: 'off', controls: ['mfa'] },
      ],
    });
    const rules = ['mfa-baseline', 'guest-invites', 'user-app-registration', 'guest-access'];
    // The example is older than guestUserRoleId.
    expect(rules.map((rule) => worstOf(result, `m365-${rule}`))).toEqual([
      'pass',
      'fail',
      'fail',
      'unknown',
    ]);
  });
});
