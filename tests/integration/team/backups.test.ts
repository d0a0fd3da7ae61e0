import '../../support/quick-hashing.ts';
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { SEALED_COLUMNS } from '../../../src/server/backups/staging.ts';
import { tablesOf, untyped } from '../../../src/server/db/copy.ts';
import { createVault } from '../../../src/server/vault.ts';
import { downloadBackup, uploadBackup } from '../../../src/shared/contract/backups.ts';
import { BUILT_CLI, isolatedEnv } from '../../support/browser-server.ts';
import { titleWith } from '../../support/peers.ts';
import { postgres } from '../../support/postgres.ts';
import { newPostgresUrl } from '../../support/server-databases.ts';
import { dumpCompany } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, VAULT_KEY, type TestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';
import { MARKER } from '../server/route-walk-areas/area.ts';
import { companyWithEverything } from '../server/route-walk-inputs.ts';
import { readEverything } from './read-routes.ts';

const PASSPHRASE = 'four unrelated wörds';
const NOW = Date.now();
const STILL = { jobs: NO_JOBS, now: () => NOW };

async function original() {
  const dataDir = tempFolder();
  writeFileSync(join(dataDir, 'vault.key'), VAULT_KEY.toString('base64'));
  const server = await startTestServer({ dataDir }, STILL);
  // The first account, and so the operator.
  const target = await companyWithEverything(server);
  // Some reads derive rows, or note who looked.
  await readEverything(target.admin, target);
  return { dataDir, server, target };
}

async function expectSame(
  copy: TestServer,
  { server, target }: Awaited<ReturnType<typeof original>>,
) {
  const answers = await readEverything(target.admin, target);
  expect(Object.values(answers).filter((answer: any) => answer.ok).length).toBeGreaterThan(60);
  expect(await readEverything(copy.client(target.admin.token), target)).toEqual(answers);
  const tables = await server.services.database.read(tablesOf);
  const secretsOf = ({ services: { database, vault } }: TestServer) =>
    database.read(async (db) => {
      const opened = [];
      for (const { name } of tables) {
        for (const row of await untyped(db).selectFrom(name).selectAll().execute()) {
          for (const [column, value] of Object.entries(row)) {
            if (row.name === 'key check' || !/^v1\.[\w-]{16}\./.test(String(value))) continue;
            expect(SEALED_COLUMNS).toContain(column);
            const owners = Object.values(row).map(String);
            opened.push(
              owners.map((owner) => vault.open(String(value), owner)).find(Boolean) ??
                expect.unreachable(name),
            );
          }
        }
      }
      return opened.toSorted();
    });
  expect(await secretsOf(copy)).toEqual(await secretsOf(server));
  expect((await secretsOf(copy)).length).toBeGreaterThan(0);
}

function parapet(args: string[], dataDir: string, env: NodeJS.ProcessEnv) {
  return promisify(execFile)(process.execPath, [BUILT_CLI, ...args], {
    env: isolatedEnv(dataDir, env),
  });
}

test('a backup restores whole on a running server with another key, and a bad one changes nothing', async () => {
  const source = await original();
  const { content } = await source.target.admin.call(downloadBackup, { passphrase: PASSPHRASE });
  expect(Buffer.from(content).includes(MARKER)).toBe(false);

  const dataDir = tempFolder();
  const other = await startTestServer(
    { dataDir },
    { ...STILL, vault: createVault(randomBytes(32)) },
  );
  const operator = await other.addUser();
  const before = await dumpCompany(operator);
  const upload = (passphrase: string, bytes: Uint8Array<ArrayBuffer>) => ({
    content: new Blob([`${passphrase}\r\n`, bytes]),
  });
  for (const [input, cause] of [
    [upload('another passphrase', content), 'passphrase does not open'],
    [upload(PASSPHRASE, content.slice(0, -1)), 'damaged or cut short'],
    [upload(PASSPHRASE, new Uint8Array(5000)), 'not a Parapet backup'],
  ] as const) {
    expect((await operator.refusal(uploadBackup, input)).message).toContain(cause);
  }
  expect(await dumpCompany(operator)).toEqual(before);

  await operator.call(uploadBackup, upload(PASSPHRASE, content));
  await expectSame(other, source);
  expect(readdirSync(dataDir).filter((name) => /backup|staging/.test(name))).toEqual([
    'parapet.sqlite.before-restore.backup',
  ]);
});

describe.skipIf(postgres.missing)(titleWith(postgres, 'with a team server'), () => {
  test("a laptop's data moves to it whole, and its backup opens on a laptop again", async () => {
    const source = await original();
    const [teamKey, laptopKey] = [randomBytes(32), randomBytes(32)];
    const databaseUrl = await newPostgresUrl({ isUnmigrated: true });
    const team = {
      PARAPET_DATABASE_URL: databaseUrl,
      PARAPET_VAULT_KEY: teamKey.toString('base64'),
      PARAPET_PASSPHRASE: PASSPHRASE,
    };
    await parapet(['move'], source.dataDir, team);
    const file = join(tempFolder(), 'team.backup');
    await parapet(['backup', file], tempFolder(), team);
    const dataDir = tempFolder();
    const laptop = {
      PARAPET_VAULT_KEY: laptopKey.toString('base64'),
      PARAPET_PASSPHRASE: PASSPHRASE,
    };
    await parapet(['restore', file], dataDir, laptop);
    await expect(parapet(['restore', file], dataDir, laptop)).rejects.toThrow('Add --replace');

    await expectSame(
      await startTestServer(
        { dataDir: tempFolder(), databaseUrl },
        { ...STILL, vault: createVault(teamKey) },
      ),
      source,
    );
    await expectSame(
      await startTestServer({ dataDir }, { ...STILL, vault: createVault(laptopKey) }),
      source,
    );
  });
});
