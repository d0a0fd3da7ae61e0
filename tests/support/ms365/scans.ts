import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import type { Ms365Connection } from '../../../src/scanner/platforms/ms365/connection.ts';
import { ms365 } from '../../../src/scanner/platforms/ms365/platform.ts';
import type { Exposure, Verdict } from '../../../src/shared/domain/verdict.ts';
import { graphError } from './routes.ts';
import { startMs365 } from './stand-in.ts';
import { healthyTenant, type Tenant } from './tenant.ts';

export const DENIED = graphError(
  403,
  'Authorization_RequestDenied',
  'Insufficient privileges to complete the operation.',
);

/** The verdict (`none` for no finding), what makes it so, and a part of the evidence. */
type RuleCase = [
  Verdict | 'none',
  change: (tenant: Tenant) => unknown,
  evidence?: string,
  Exposure?,
];

export const unchanged = () => {};

export function findingsOf({ findings }: ScanResult, rule: string, verdict?: Verdict) {
  return findings.filter((one) => one.rule === rule && (!verdict || one.verdict === verdict));
}

/** One stand-in for a test file, put back to a healthy tenant before each test. */
export async function setUpMs365() {
  const graph = await startMs365();
  afterAll(graph.close);
  beforeEach(() => {
    const unset = { pageSize: undefined, intercept: undefined, acceptsToken: undefined };
    Object.assign(graph, unset, { tenant: healthyTenant(), requests: [], reads: [] });
  });
  const connection: Ms365Connection = {
    token: async () => 'token',
    apiUrl: graph.url,
    patience: { timeoutMs: 30_000, backoffMs: 0.05, giveUpMs: 60_000 },
    emergencyAccounts: ['Glass@Contoso.example'],
  };
  const scan = (options: Partial<ScanOptions> = {}, more: Partial<Ms365Connection> = {}) =>
    ms365.scan({ ...connection, ...more }, { now: Date.now(), ...options });

  /** Each case is judged in a scan and again by Verify fix, on the asset with this id. */
  function testRule(code: string, externalId: string, cases: RuleCase[]) {
    describe(code, () => {
      test('has a passing and a failing case, and is unknown when its reads are denied', async () => {
        expect(cases.map(([verdict]) => verdict)).toEqual(expect.arrayContaining(['pass', 'fail']));
        graph.intercept = (path) => (path.startsWith('/organization') ? undefined : DENIED);
        const { findings } = await scan({ rules: [code] });
        expect(findings).toMatchObject([{ verdict: 'unknown', gap: { cause: 'denied' } }]);
      });

      test.each(cases.map((row, index) => [index + 1, ...row] as const))(
        'case %i is %s',
        async (...[, verdict, change, evidence = '', exposure]) => {
          change(graph.tenant);
          const result = await scan({ rules: [code] });
          const own = result.findings.filter((finding) => finding.externalId === externalId);
          const expected = {
            verdict,
            evidence: expect.stringContaining(evidence),
            ...(exposure && { exposure }),
          };
          expect(own).toMatchObject(verdict === 'none' ? [] : [expected]);

          const asset = result.assets.find((one) => one.externalId === externalId);
          if (!asset) return;
          graph.requests = [];
          expect((await scan({ rules: [code], asset, live: true })).findings).toEqual(own);
          expect(graph.requests.length).toBeLessThanOrEqual(10);
        },
      );
    });
  }

  return { graph, connection, scan, testRule };
}
