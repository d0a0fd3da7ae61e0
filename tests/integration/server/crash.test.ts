import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sqliteFile } from '../../../src/server/db/open.ts';
import { callRoute } from '../../../src/shared/client.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { scanClients } from '../../../src/shared/contract/portfolio.ts';
import type { Route, RouteInput, RouteOutput } from '../../../src/shared/contract/route.ts';
import { visitSample } from '../../../src/shared/contract/sample.ts';
import { isolatedEnv, startBrowserServer } from '../../support/browser-server.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const SERVE = [process.execPath, join(REPOSITORY, 'src/cli/index.ts'), 'serve', '--port', '0'];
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

test('a server that is killed while it writes loses nothing it acknowledged, and resumes its scans', async () => {
  const dataDir = tempFolder();
  const start = () => startBrowserServer(SERVE, isolatedEnv(dataDir));
  let server = await start();
  onTestFinished(async () => {
    await server.stop('SIGKILL');
  });

  const headers: Record<string, string> = {};
  const attempt = <R extends Route>(route: R, input: RouteInput<R>) =>
    callRoute((path, request) => fetch(server.origin + path, request), route, input, { headers });
  async function call<R extends Route>(route: R, input: RouteInput<R>) {
    const outcome = await attempt(route, input);
    if (!outcome.ok) throw new Error(outcome.error.message);
    return outcome.value as RouteOutput<R>;
  }
  function query(sql: string) {
    const db = new Sqlite(sqliteFile({ dataDir }));
    try {
      return db.prepare(sql).pluck().all() as string[];
    } finally {
      db.close();
    }
  }

  headers.authorization = `Bearer ${(await call(visitSample, {})).token}`;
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
  for (const writesBeforeKill of [1, 3, 6]) {
    const enough = acknowledged.length + writesBeforeKill;
    const exempting = exemptUntilKilled();
    await vi.waitUntil(() => acknowledged.length >= enough, PATIENTLY);
    await call(scanClients, {});
    await vi.waitUntil(() => query(SCANNING).length > 0, PATIENTLY);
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
    query('update jobs set lease_until = 0 returning id');
    server = await start();
  }

  await vi.waitUntil(() => query('select id from jobs').length === 0, PATIENTLY);
  for (const { id, killedAt } of interrupted)
    expect(query(`select id from sources where last_scan_at > ${killedAt}`)).toContain(id);
  expect(interrupted.length).toBeGreaterThan(0);
});
