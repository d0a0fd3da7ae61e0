import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import type { SiteConnection } from '../../../src/scanner/platforms/sweeper/connection.ts';
import { sweeper } from '../../../src/scanner/platforms/sweeper/platform.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { titleWith } from '../../support/peers.ts';
import { dialOnly, nginx, openssl, startNginx, WEAK_TLS } from '../../support/sweeper/nginx.ts';

const CODES = sweeper.rules.map(({ code }) => code).sort();

function scan(connection: SiteConnection, days = 0, rules?: string[]) {
  return sweeper.scan(connection, { now: Date.now() + days * DAY, rules });
}

function codesOf({ findings }: ScanResult, wanted: string) {
  return findings.filter(({ verdict }) => verdict === wanted).map(({ rule }) => rule);
}

const needed = nginx.missing ? nginx : openssl;

describe.skipIf(needed.missing)(titleWith(needed, 'Sweeper against nginx'), () => {
  let site: Awaited<ReturnType<typeof startNginx>>;
  let neglected: ScanResult;
  beforeAll(async () => {
    site = await startNginx(`${WEAK_TLS} autoindex on;`, { certificate: 'weak' });
    const dial = dialOnly({ 80: site.http, 443: site.https, 3306: site.http, 3389: site.http });
    neglected = await scan({ ...site.connection, dial }, 85);
  });
  afterAll(() => site.close());

  test('a neglected site fails every rule, and none of its secrets is kept', async () => {
    const loose = await startNginx('', { page: 'loose' });
    onTestFinished(loose.close);
    // These three cannot fail together with the rest.
    const others = await Promise.all([
      scan(site.connection, 91, ['web-cert-expired']),
      scan({ ...site.connection, dial: dialOnly({ 80: site.http }) }, 0, ['web-no-https']),
      scan(loose.connection, 0, ['web-csp-unsafe']),
    ]);
    expect([neglected, ...others].flatMap((each) => codesOf(each, 'fail')).sort()).toEqual(CODES);
    expect(neglected.assets[0]?.facts).toMatchObject({
      oldProtocols: ['TLS 1.0', 'TLS 1.1'],
      weakCiphers: ['NULL', 'anonymous'],
      certificate: { distrust: ['it is self-signed'], weaknesses: { length: 2 } },
    });
    expect(JSON.stringify(neglected)).not.toMatch(/cookie-secret|file-secret/);
  });

  test('hardened by our own snippets and a good certificate, it passes every rule', async () => {
    const snippets = sweeper.rules
      .filter(({ code }) => !/^web-(cert|no-https)/.test(code))
      .flatMap((rule) => rule.snippets(neglected.assets[0]!, neglected.account))
      .flatMap(({ tool, code }) => (tool === 'nginx' ? code : []));
    const hardened = await startNginx([...new Set(snippets)].join('\n'));
    onTestFinished(hardened.close);
    const result = await scan(hardened.connection);
    expect(result.findings.filter(({ verdict }) => verdict !== 'pass')).toEqual([]);
    expect(codesOf(result, 'pass')).toEqual(CODES);
    const misnamed = { ...hardened.connection, url: 'other.test' };
    expect(codesOf(await scan(misnamed, 0, ['web-cert-untrusted']), 'fail')).toHaveLength(1);
  });

  test('an expired certificate is judged for trust apart from its dates', async () => {
    const { connection, close } = await startNginx('', { certificate: 'expired' });
    onTestFinished(close);
    const rules = ['web-cert-untrusted'];
    const [known, strange] = await Promise.all([
      scan(connection, 0, rules),
      scan({ ...connection, ca: site.connection.ca }, 0, rules),
    ]);
    expect([codesOf(known, 'pass'), codesOf(strange, 'fail')]).toEqual([rules, rules]);
  });

  test('where every port accepts, the ports are unknown', async () => {
    const dial: SiteConnection['dial'] = (address, port) =>
      site.connection.dial!(address, port === 443 ? 443 : 80);
    const rules = ['web-open-admin-port', 'web-open-database-port'];
    expect(codesOf(await scan({ ...site.connection, dial }, 0, rules), 'unknown')).toEqual(rules);
  });
});
