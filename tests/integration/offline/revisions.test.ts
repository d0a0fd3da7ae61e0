import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scopeTo } from '../../../src/server/db/tenant.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { disconnectIntegration } from '../../../src/shared/contract/integrations.ts';
import { listRevisions } from '../../../src/shared/contract/sync.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, arn, PUBLIC_ACL } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const FAILING = { a: { [PUBLIC_ACL]: 'fail' } } as const;

async function revisionsOf(caller: Pick<Caller, 'call'>) {
  return (await caller.call(listRevisions, {})).companies[0]!.revisions;
}

onEachDatabase((newPlace) => {
  test('a write changes the revisions of the parts that show it, and no others', async () => {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const [admin, other] = [await server.addUser(), await server.addUser()];
    const { companyId } = admin;
    const source = await addSource(server, admin);
    const untouched = await revisionsOf(other);
    async function changedBy(work: () => unknown) {
      const before = await revisionsOf(admin);
      await work();
      const after = await revisionsOf(admin);
      return ['overview', 'findings'].filter((part) => before[part] !== after[part]);
    }
    const exempt = { externalId: arn('a'), ruleCode: PUBLIC_ACL, reason: 'Known.' };
    const both = ['overview', 'findings'];

    expect(await changedBy(() => source.store(FAILING))).toEqual(both);
    expect(await changedBy(() => source.store(FAILING))).toEqual(['overview']);
    expect(await changedBy(() => admin.call(acceptFindings, { ignoredAssets: [exempt] }))).toEqual(
      both,
    );
    const noRow = () =>
      admin.tenant.write((db) => db.deleteFrom('findings').where('id', '=', '').execute());
    expect(await changedBy(noRow)).toEqual([]);
    const returning = () =>
      admin.tenant.write((db) =>
        db.updateTable('findings').set({ evidence: 'x' }).returning('id').execute(),
      );
    expect(await changedBy(returning)).toEqual(both);
    const rolledBack = () =>
      admin.tenant.write(async (db) => {
        await db.deleteFrom('findings').execute();
        throw new Error('Undone.');
      });
    expect(await changedBy(() => expect(rolledBack()).rejects.toThrow('Undone.'))).toEqual([]);
    // Its findings go by a cascade, which no query names.
    expect(
      await changedBy(() => admin.call(disconnectIntegration, { companyId, id: source.id })),
    ).toEqual(both);
    expect(await revisionsOf(other)).toEqual(untouched);
    expect(await changedBy(() => server.skip(DAY))).toEqual(['overview']);

    await expect(
      server.services.database.write(companyId, (db) =>
        scopeTo(db, companyId).deleteFrom('findings').execute(),
      ),
    ).rejects.toThrow('through `transact`');
    expect(await revisionsOf(await server.addUser({ companyId, role: 'EMPLOYEE' }))).toEqual({});
  });
});

test('a restored backup that is written to repeats no revision', async () => {
  const [dataDir, restoredDir] = [tempFolder(), tempFolder()];
  const server = await startTestServer({ dataDir }, { jobs: NO_JOBS });
  const admin = await server.addUser();
  const source = await addSource(server, admin);
  await source.store(FAILING);
  const atBackup = await revisionsOf(admin);
  await server.services.database.backUp!('backup');
  const accept = (reason: string) => ({
    ignoredAssets: [{ externalId: arn('a'), ruleCode: PUBLIC_ACL, reason }],
  });
  await admin.call(acceptFindings, accept('Before the restore.'));

  copyFileSync(join(dataDir, 'parapet.sqlite.backup'), join(restoredDir, 'parapet.sqlite'));
  const restored = (await startTestServer({ dataDir: restoredDir }, { jobs: NO_JOBS })).client(
    admin.token,
  );
  expect((await revisionsOf(restored)).findings).toBe(atBackup.findings);
  await restored.call(acceptFindings, accept('After the restore.'));
  expect((await revisionsOf(restored)).findings).not.toBe((await revisionsOf(admin)).findings);
});
