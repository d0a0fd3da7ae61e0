import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import {
  markNotifications,
  pollNotifications,
} from '../../../src/shared/contract/notifications.ts';
import { verifyEmail } from '../../../src/shared/contract/auth.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../../support/browser-server.ts';
import { httpCaller } from '../../support/http-caller.ts';
import { titleWith } from '../../support/peers.ts';
import { postgres, startPostgres } from '../../support/postgres.ts';
import { seededRandom } from '../../support/seeded-random.ts';
import { addSource, arn, PUBLIC_ACL } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, VAULT_KEY } from '../../support/server.ts';
import { addSlowSite } from '../../support/slow-sites.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const SITES = 50;
const BUCKETS = 400;
const KILLS = Number(process.env.KILLS ?? 4);
const PATIENTLY = { timeout: 100_000, interval: 100 };

describe.skipIf(postgres.missing)(titleWith(postgres, 'two servers and three workers'), () => {
  test(
    'share the work, and lose and double nothing while processes and the database die',
    { timeout: 600_000 },
    async () => {
      const cluster = await startPostgres();
      onTestFinished(() => cluster.stop());
      const databaseUrl = await cluster.createDatabase();
      const launch = (command: string[], key = VAULT_KEY) =>
        startBrowserServer(
          [process.execPath, BUILT_CLI, ...command, '--port', '0'],
          isolatedEnv(tempFolder(), {
            PARAPET_DATABASE_URL: databaseUrl,
            PARAPET_VAULT_KEY: key.toString('base64'),
            PARAPET_LEASE_SECONDS: '4',
            PARAPET_SCANS_AT_ONCE: '4',
          }),
        );
      async function query(text: string) {
        const client = new pg.Client(databaseUrl);
        await client.connect();
        return (await client.query(text).finally(() => client.end())).rows;
      }

      const setUp = await startTestServer(
        { dataDir: tempFolder(), databaseUrl },
        { jobs: NO_JOBS },
      );
      const [large, small, exempter] = [
        await setUp.addUser(),
        await setUp.addUser(),
        await setUp.addUser(),
      ];
      for (let site = 0; site < SITES; site++) {
        onTestFinished((await addSlowSite((site < SITES - 3 ? large : small).tenant, 100)).close);
      }
      const buckets = Array.from({ length: BUCKETS }, (_, n) => [
        `b${n}`,
        { [PUBLIC_ACL]: 'fail' },
      ]);
      await (await addSource(setUp, exempter)).store(Object.fromEntries(buckets));
      await setUp.stop();

      const COMMANDS = [
        ['serve', '--no-jobs'],
        ['serve', '--no-jobs'],
        ['worker'],
        ['worker'],
        ['worker'],
      ];
      const all = await Promise.all(COMMANDS.map((command) => launch(command)));
      const processes = [...all];
      onTestFinished(async () => {
        await Promise.all(all.map((each) => each.stop('SIGKILL')));
      });
      const on = (server: number, token?: string) =>
        httpCaller(() => processes[server]!.origin, token);
      const random = seededRandom('cluster');

      const acknowledged: string[] = [];
      const storm = new AbortController();
      async function exemptMeanwhile() {
        for (let n = 0; n < BUCKETS && !storm.signal.aborted; n++) {
          const ignoredAssets = [
            { externalId: arn(`b${n}`), ruleCode: PUBLIC_ACL, reason: `b${n}` },
          ];
          const outcome = await on(n % 2, exempter.token).attempt(acceptFindings, {
            ignoredAssets,
          });
          if (outcome.ok) acknowledged.push(`b${n}`);
          else expect(outcome.error.code).toBe('UNREACHABLE');
          await sleep(30);
        }
      }
      await vi.waitUntil(
        async () => (await query('select 1 from jobs where claim is not null')).length > 0,
        PATIENTLY,
      );
      const exempting = exemptMeanwhile();
      for (let kill = 0; kill < KILLS; kill++) {
        await sleep(200 + random(600));
        if (kill === Math.floor(KILLS / 2)) await cluster.crashAndRestart();
        const victim = kill % 4 === 1 ? random(2) : 2 + random(3);
        await processes[victim]!.stop('SIGKILL');
        all.push((processes[victim] = await launch(COMMANDS[victim]!)));
      }
      storm.abort();
      await exempting;
      await vi.waitUntil(async () => (await query('select 1 from jobs')).length === 0, PATIENTLY);

      const sites = await query(`
      select company_id, last_scan_at, last_error,
        (select count(*) from findings where source_id = s.id) as findings,
        (select count(*) from events where source_id = s.id and subject = 'finding') as events,
        (select count(*) from notifications where data like '%' || s.id || '%') as notifications
      from sources as s where platform = 'SWEEPER' order by last_scan_at`);
      const { findings } = sites[0];
      expect(Number(findings)).toBeGreaterThan(10);
      expect(sites).toEqual(
        Array.from({ length: SITES }, () =>
          expect.objectContaining({
            last_scan_at: expect.any(String),
            last_error: null,
            findings,
            events: findings,
            notifications: '1',
          }),
        ),
      );
      const ends = all.flatMap((each) =>
        each
          .stderr()
          .split('\n')
          .filter((line) => line.includes('"outcome":"done"')),
      );
      const scanned = ends.map((line) => JSON.parse(line).source);
      expect(scanned).toHaveLength(new Set(scanned).size);
      // Its scans were asked for last, and did not wait for the large company's.
      expect(
        sites.slice(0, SITES / 2).some(({ company_id }) => company_id === small.companyId),
      ).toBe(true);

      const stored = (await query('select reason from exemptions')).map(({ reason }) => reason);
      expect(acknowledged.length).toBeGreaterThan(0);
      expect(stored).toEqual(expect.arrayContaining(acknowledged));
      expect(await query("select 1 from events where subject = 'exemption'")).toHaveLength(
        stored.length,
      );

      for (const { origin } of processes) {
        await vi.waitUntil(async () => (await fetch(`${origin}/readyz`)).ok, PATIENTLY);
      }
      expect(await (await fetch(`${processes[2]!.origin}/metrics`)).text()).toContain(
        'parapet_jobs{state="waiting"} 0',
      );

      // A poll that waits on one server hears of a change on the other.
      const { readCount, pushedCount, newCount } = await on(0, small.token).call(
        pollNotifications,
        {},
      );
      const waiting = on(0, small.token).call(pollNotifications, {
        readCount,
        pushedCount,
        newCount,
      });
      await sleep(200);
      await on(1, small.token).call(markNotifications, { allRead: true });
      expect(await waiting).toMatchObject({ hasChanged: true, readCount: 3 });

      const codes = [];
      for (let attempt = 0; attempt < 21; attempt++) {
        const outcome = await on(attempt % 2).attempt(verifyEmail, { token: 'made-up' });
        codes.push(outcome.ok || outcome.error.code);
      }
      expect(codes.indexOf('RATE_LIMITED')).toBe(20);

      const lastPoll = on(0, small.token).call(pollNotifications, {
        readCount: 3,
        pushedCount: 0,
        newCount: 0,
      });
      await sleep(200);
      expect(await Promise.all(processes.map((each) => each.stop()))).toEqual([0, 0, 0, 0, 0]);
      expect(await lastPoll).toMatchObject({ readCount: 3 });

      await expect(launch(['worker'], Buffer.alloc(32))).rejects.toThrow(
        'PARAPET_VAULT_KEY is not the key',
      );
    },
  );
});
