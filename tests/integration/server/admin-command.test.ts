import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { listAuditLog } from '../../../src/shared/contract/audit.ts';
import { logIn, register, resetPassword } from '../../../src/shared/contract/auth.ts';
import { getCompany } from '../../../src/shared/contract/company.ts';
import { setPlan } from '../../../src/shared/contract/operator.ts';
import { applyAsProvider } from '../../../src/shared/contract/providers.ts';
import { isolatedEnv } from '../../support/browser-server.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const PERSON = { firstName: 'Test', lastName: 'User', password: 'four unrelated words' };
const QUOTAS = { connections: 9, members: 9, clients: 9 };
const PLANS = ['basic', 'training', 'pro'].map((id) => ({ id, type: 'ESSENTIAL', quotas: QUOTAS }));

/** Resolves with the lines printed, or rejects with the exit code and stderr. */
async function admin(dataDir: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [join(REPOSITORY, 'src/cli/index.ts'), 'admin', ...args, '--data-dir', dataDir],
    { env: isolatedEnv(dataDir) },
  );
  return stdout.trimEnd().split('\n');
}

const refusal = (message: string) => ({ code: 2, stderr: expect.stringContaining(message) });

test('each subcommand takes effect on a running server', async () => {
  const dataDir = tempFolder();
  const run = (...args: string[]) => admin(dataDir, ...args);
  const created = await run('create', '--company', 'Operators', '--email', 'first@example.com');
  // The commands run without this setting, as they would in another shell.
  const env = { PARAPET_PLANS: JSON.stringify(PLANS) };
  const server = await startTestServer({ dataDir }, { isShared: true, env });
  const [operator, nobody] = [server.client(created.at(-1)), server.client()];

  const codes = await run('codes', '--plan', 'training', '--count', '2');
  expect(codes).toHaveLength(2);
  expect((await operator.call(listAuditLog, {})).data[0]).toMatchObject({
    actorName: 'Command line',
    action: 'codes.issued',
  });
  const form = { ...PERSON, email: 'owner@example.com', companyName: 'Bakery' };
  const { member, token } = await nobody.call(register, { ...form, appSumoCode: codes[1] });
  expect(member.plan_id).toBe('training');
  const owner = server.client(token);
  await owner.call(applyAsProvider, {});
  expect((await run('companies'))[0]).toBe(
    `${member.companyId}\ttraining\tactive\tpending\tBakery`,
  );

  await operator.call(setPlan, { id: member.companyId, planId: 'pro' });
  await Promise.all([
    run('approve', '--company', 'bakery'),
    run('plan', '--company', member.companyId, '--status', 'paused'),
  ]);
  expect(await owner.call(getCompany, {})).toMatchObject({
    providerApplication: 'approved',
    plan: { id: 'pro', status: 'paused' },
  });

  const [reset] = await Promise.all([
    run('reset-password', '--email', 'Owner@example.com'),
    run('deny', '--company', 'Bakery'),
  ]);
  const password = 'five other unrelated words';
  await nobody.call(resetPassword, { token: reset.at(-1), password });
  expect((await nobody.call(logIn, { ...form, password })).member!.companyType).toBe('COMPANY');
});

test('a mistake ends with code 2 and its cause, and starts no data folder', async () => {
  const dataDir = tempFolder();
  const { companyId } = await (await startTestServer({ dataDir })).addUser();
  const mistyped = join(dataDir, 'typo');
  await Promise.all([
    expect(admin(mistyped, 'codes')).rejects.toMatchObject(refusal('There is no Parapet data in')),
    expect(admin(dataDir, 'codes', '--count', 'ten')).rejects.toMatchObject(
      refusal('a whole number of codes'),
    ),
    expect(admin(dataDir, 'plan', '--company', companyId)).rejects.toMatchObject(
      refusal('Give a plan, a status or both.'),
    ),
  ]);
  expect(existsSync(mistyped)).toBe(false);
});
