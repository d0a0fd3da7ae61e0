import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startAzure } from '../../support/azure/stand-in.ts';
import { AZURE_STAGING } from '../../support/azure/subscription.ts';
import { BUILT_CLI, isolatedEnv } from '../../support/browser-server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

test('a scan with a denied subscription reads "at best" as OCSF, SARIF and HTML', async () => {
  const { url, close } = await startAzure({ denied: [AZURE_STAGING] });
  onTestFinished(close);
  const env = isolatedEnv(tempFolder(), { PARAPET_ACCESS_TOKEN: 'token' });
  const [ocsf, sarif, html] = await Promise.all(
    ['ocsf', 'sarif', 'html'].map(async (format) => {
      const command = [BUILT_CLI, 'scan', 'azure', '--api-url', url, '--format', format];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { env });
      expect(stderr).toContain('30 findings could not be checked');
      return stdout;
    }),
  );
  const { UNKNOWN, PASS, FAIL } = Object.groupBy<string, any>(
    JSON.parse(ocsf!),
    ({ status_code }) => status_code,
  );
  expect([UNKNOWN!.length, FAIL, PASS![0].unmapped.grade]).toEqual([30, undefined, 'A+ at best']);
  const [{ results, properties }] = JSON.parse(sarif!).runs;
  expect(properties).toMatchObject({ grade: 'A+ at best', counts: { passing: PASS!.length } });
  expect(
    results.map(({ partialFingerprints }: any) => Object.values(partialFingerprints)[0]),
  ).toEqual(UNKNOWN!.map(({ finding_info }) => finding_info.uid));
  expect(html).toMatch(/<dd>A\+ at best<\/dd>.*<\/html>\n$/s);
});
