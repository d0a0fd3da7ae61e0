import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { describeGaps } from '../../../src/server/doctor.ts';
import { hasSharedKey } from '../../../src/server/team/key-check.ts';
import { BUILT_CLI, isolatedEnv } from '../../support/browser-server.ts';
import { addSource, dumpCompany } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, VAULT_KEY } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const ACCOUNT = '123456789012';
const CALLER = `arn:aws:iam::${ACCOUNT}:user/planted-name`;

function doctor(
  dataDir: string,
  env: NodeJS.ProcessEnv = {},
): Promise<{ stdout: string; code?: number }> {
  return promisify(execFile)(process.execPath, [BUILT_CLI, 'doctor'], {
    env: isolatedEnv(dataDir, env),
  }).catch((error) => error);
}

test('names each permission that is missing, and no account, name or key', async () => {
  const aws = createServer((request, response) => {
    void text(request).then((body) =>
      body.includes('GetCallerIdentity')
        ? response.end(
            `<GetCallerIdentityResponse><GetCallerIdentityResult><Arn>${CALLER}</Arn></GetCallerIdentityResult></GetCallerIdentityResponse>`,
          )
        : response
            .writeHead(403)
            .end(
              `<ErrorResponse><Error><Code>AccessDenied</Code><Message>${CALLER} is not authorized</Message></Error></ErrorResponse>`,
            ),
    );
  });
  onTestFinished(() => void aws.close());
  await once(aws.listen(0, '127.0.0.1'), 'listening');
  const dataDir = tempFolder();
  const server = await startTestServer({ dataDir }, { jobs: NO_JOBS });
  const admin = await server.addUser();
  const env = {
    PARAPET_VAULT_KEY: VAULT_KEY.toString('base64'),
    AWS_ENDPOINT_URL: `http://127.0.0.1:${(aws.address() as any).port}`,
  };
  await addSource(server, admin, ACCOUNT);
  const before = await dumpCompany(admin);

  const { stdout, code } = await doctor(dataDir, env);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ok +Database: SQLite is sound/m);
  expect(stdout).toMatch(/^PROBLEM +AWS \w{8}: Cannot read: .*s3:\w+ \(denied\)/m);
  expect(stdout).not.toMatch(/planted-name|123456789012|testing/);
  expect(await dumpCompany(admin)).toEqual(before);

  const otherKey = { ...env, PARAPET_VAULT_KEY: Buffer.alloc(32).toString('base64') };
  expect((await doctor(dataDir, otherKey)).stdout).toContain(
    'This key does not open its credentials',
  );
  await hasSharedKey(server.services);
  expect((await doctor(dataDir, otherKey)).stdout).toMatch(/^PROBLEM +Key: .* is not the key/m);
});

test('a missing licence is told, and alone is no problem', () => {
  const unlicensed = { cause: 'unlicensed', permission: 'signIns', message: '', cure: '' } as const;
  expect(describeGaps([unlicensed, unlicensed])).toEqual({
    isWell: true,
    finding: 'Cannot read: signIns (unlicensed).',
  });
  expect(describeGaps([unlicensed, { ...unlicensed, cause: 'denied' }]).isWell).toBe(false);
});

test('says that a folder holds no data, and does not create it', async () => {
  const dataDir = join(tempFolder(), 'mistyped');
  expect(await doctor(dataDir)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('There is no Parapet data'),
  });
  expect(existsSync(dataDir)).toBe(false);
});
