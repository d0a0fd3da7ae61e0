import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sqliteFile } from '../../../src/server/db/open.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { scanClients } from '../../../src/shared/contract/portfolio.ts';
import { visitSample } from '../../../src/shared/contract/sample.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../../support/browser-server.ts';
import { httpCaller } from '../../support/http-caller.ts';
import { seededRandom } from '../../support/seeded-random.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const SERVE = [process.execPath, BUILT_CLI, 'serve', '--port', '0'];
const KILLS = Number(process.env.KILLS ?? 3);
const PATIENTLY = { timeout: 60_000, interval: 5 };

const MISCOUNTED = `
  select id from opportunities as o
  where exempted <> (select count(*) from exemptions join findings as f using (id)
      where f.source_id = o.source_id and f.rule_code = o.rule_code and state = 'fail')
    or failing + exempted <> (select count(*) from findings as f
      where f.source_id = o.source_id and f.rule_code = o.rule_code and state = 'fail')`;
/** Some of the sample's clients have a broken connection, whose scans end in that error. */
const SCANNING =
  'select source_id from jobs join sources on sources.id = source_id where lease_until > 0 and last_error is null';

test(
  'a server that is killed while it writes loses nothing it acknowledged, and resumes its scans',
  { timeout: 60_000 + KILLS * 20_000 },
  async () => {
    const dataDir = tempFolder();
    const start = () => startBrowserServer(SERVE, isolatedEnv(dataDir));
    let server = await start();
    onTestFinished(async () => {
      await server.stop('SIGKILL');
    });

    const { token } = await httpCaller(() => server.origin).call(visitSample, {});
    const { attempt, call } = httpCaller(() => server.origin, token);
    function query(sql: string) {
      const db = new Sqlite(sqliteFile({ dataDir }));
      try {
        return db.prepare(sql).pluck().all() as string[];
      } finally {
        db.close();
      }
    }

    const failing = (await call(listOpportunities, {})).nonCompliant.flatMap((each) =>
      each.resources.map(({ asset_external_id: externalId }) => ({
        externalId,
        ruleCode: each.rule_code,
        integrationId: each.integration_id,
      })),
    );
    const acknowledged: string[] = [];
    async function exemptUntilKilled() {
      for (;;) {
        const reason = `Exemption ${acknowledged.length}`;
        const asset = failing[acknowledged.length % failing.length]!;
        const outcome = await attempt(acceptFindings, { ignoredAssets: [{ ...asset, reason }] });
        if (!outcome.ok) return outcome.error.code;
        acknowledged.push(reason);
      }
    }

    const interrupted: { id: string; killedAt: number }[] = [];
    const random = seededRandom('crash');
    for (let kill = 0; kill < KILLS; kill++) {
      const enough = acknowledged.length + 1 + random(6);
      const exempting = exemptUntilKilled();
      await vi.waitUntil(() => acknowledged.length >= enough, PATIENTLY);
      await call(scanClients, {});
      await vi.waitUntil(() => query(SCANNING).length > 0, PATIENTLY);
      await sleep(kill === 0 ? 0 : random(400));
      await server.stop('SIGKILL');
      const killedAt = Date.now();
      expect(await exempting).toBe('UNREACHABLE');

      expect(query('pragma integrity_check')).toEqual(['ok']);
      expect(query('pragma foreign_key_check')).toEqual([]);
      expect(query(MISCOUNTED)).toEqual([]);
      expect(query("select after ->> 'reason' from events where subject = 'exemption'")).toEqual(
        expect.arrayContaining(acknowledged),
      );
      expect(query('select reason from exemptions')).toContain(acknowledged.at(-1));
      interrupted.push(...query(SCANNING).map((id) => ({ id, killedAt })));

      // Stands for the twenty seconds after which a dead runner's jobs are free.
      // Only a scan that is cut short five times in a row is given up, which has its own test.
      query('update jobs set lease_until = 0, attempts = 0 returning id');
      server = await start();
    }

    await vi.waitUntil(() => query('select id from jobs').length === 0, PATIENTLY);

    // The system refuses to let any file grow, as it does on a full disk.
    if (process.platform === 'linux') {
      await call(scanClients, {});
      server.limitFileSize('1024');
      expect(await exemptUntilKilled()).toBe('INTERNAL');
      await sleep(500);
      server.limitFileSize('unlimited');
      expect(query('pragma integrity_check')).toEqual(['ok']);
      expect(query('select reason from exemptions')).toContain(acknowledged.at(-1));
      query('update jobs set lease_until = 0 returning id');
      await call(scanClients, {});
    }

    await vi.waitUntil(() => query('select id from jobs').length === 0, PATIENTLY);
    for (const { id, killedAt } of interrupted)
      expect(query(`select id from sources where last_scan_at > ${killedAt}`)).toContain(id);
    expect(query(MISCOUNTED)).toEqual([]);
    expect(query("select id from sources where last_error like '%error in Parapet%'")).toEqual([]);
    expect(interrupted.length).toBeGreaterThan(0);
  },
);
