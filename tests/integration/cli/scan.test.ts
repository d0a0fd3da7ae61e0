import { execFile } from 'node:child_process';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startAzure } from '../../support/azure/stand-in.ts';
import { AZURE_PRODUCTION, AZURE_STAGING } from '../../support/azure/subscription.ts';
import { BUILT_CLI, isolatedEnv } from '../../support/browser-server.ts';
import { defenderToken, startDefender } from '../../support/defender/stand-in.ts';
import { nsd, startDns } from '../../support/email-dns/server.ts';
import { startGcp } from '../../support/gcp/stand-in.ts';
import { startGws } from '../../support/gws/stand-in.ts';
import { startHalcyon } from '../../support/halcyon/stand-in.ts';
import { startMs365 } from '../../support/ms365/stand-in.ts';
import { titleWith } from '../../support/peers.ts';
import { startSlack } from '../../support/slack/stand-in.ts';
import { startSite } from '../../support/sweeper/site.ts';
import { tempFolder } from '../../support/temp-folder.ts';

function scan(args: string[], PARAPET_ACCESS_TOKEN = 'token') {
  const env = isolatedEnv(tempFolder(), { PARAPET_ACCESS_TOKEN });
  return new Promise<{ code: unknown; stderr: string; result: any }>((resolve) => {
    const command = [BUILT_CLI, 'scan', ...args, '--format', 'json', '--fail-on', '3'];
    execFile(process.execPath, command, { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stderr, result: stdout && JSON.parse(stdout) }),
    );
  });
}

const verdicts = ({ findings }: any) => [...new Set(findings.map(({ verdict }: any) => verdict))];

test.each([
  ['ms365', 'MS365', startMs365],
  ['gws', 'GWS', startGws],
  ['slack', 'SLACK', startSlack],
  ['gcp', 'GCP', startGcp],
  ['defender', 'MICROSOFT_DEFENDER', startDefender],
  ['halcyon', 'HALCYON', startHalcyon],
])('scan %s passes a healthy account', async (name, platform, start) => {
  const standIn = await start();
  onTestFinished(() => standIn.close());
  const { code, result } = await scan(
    [name, '--api-url', standIn.url],
    name === 'defender' ? defenderToken() : 'token',
  );
  // With no server there is no directory to find Slack's leavers in.
  const expected = name === 'slack' ? ['unknown', 'pass'] : ['pass'];
  expect([code, result.platform, verdicts(result)]).toEqual([0, platform, expected]);
});

test('a denied subscription is unknown while the others scan, and alone it cannot run', async () => {
  const { url, close } = await startAzure({ denied: [AZURE_STAGING] });
  onTestFinished(close);
  const { code, result } = await scan(['azure', '--api-url', url]);
  expect([code, result.account]).toEqual([0, `${AZURE_PRODUCTION},${AZURE_STAGING}`]);
  const unknown = result.findings.filter(({ verdict }: any) => verdict === 'unknown');
  expect(unknown.map(({ resource }: any) => resource)).toEqual(Array(30).fill(AZURE_STAGING));
  expect(verdicts(result)).toEqual(['unknown', 'pass']);
  expect((await scan(['azure', '--api-url', url, '--subscriptions', AZURE_STAGING])).code).toBe(2);
});

test('without a token, it says which variable to set', async () => {
  expect(await scan(['ms365'], '')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('PARAPET_ACCESS_TOKEN'),
  });
});

test('scan web needs the allowance for a private address', async () => {
  const { url, port, close, requests } = await startSite();
  onTestFinished(close);
  const args = ['web', url, '--ports', String(port)];
  expect((await scan(args)).code).toBe(2);
  expect(requests).toEqual([]);
  expect(await scan([...args, '--allow-private'])).toMatchObject({
    code: 1,
    result: { platform: 'SWEEPER' },
  });
});

describe.skipIf(nsd.missing)(titleWith(nsd, 'scan email'), () => {
  test('fails a bare domain, however it is typed', async () => {
    const { address, close } = await startDns({ 'bare.example': [] });
    onTestFinished(close);
    expect(await scan(['email', 'Info@Bare.example', '--dns', address])).toMatchObject({
      code: 1,
      result: { account: 'bare.example' },
    });
  });
});
