import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { answerFromCache } from '../src/main/cache/answers.ts';
import { openDocuments } from '../src/main/cache/documents.ts';
import { createSync, MOST_CACHE_BYTES, type SyncState } from '../src/main/cache/sync.ts';
import { fileStore } from '../src/main/secrets/stores.ts';
import { ask, sendAsUser, type Send } from '../src/main/send.ts';
import { restoreSession } from '../src/main/session.ts';
import { teamTransport } from '../src/main/team/server.ts';
import { listFindings } from '../src/shared/contract/findings.ts';
import { listOpportunities } from '../src/shared/contract/opportunities.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../tests/support/browser-server.ts';
import { CLIENTS, seedPortfolio, type Portfolio } from './portfolio-data.ts';
import { median, RUNS, type Row } from './report.ts';

const CLI = process.env.PARAPET_BENCH_CLI ?? BUILT_CLI;
const SIZE = { findings: 100_000, largestAssets: 10_000 };

interface Measured {
  requests: number;
  time: number;
  stall: number;
}

/** This process plays the desktop's main, so a stall of its event loop is one of the window's. */
async function measureSyncs(dataDir: string, origin: string, portfolio: Portfolio): Promise<Row[]> {
  const session = await restoreSession(fileStore(dataDir), origin);
  await session.setToken(portfolio.token);
  let requests = 0;
  const counting = (url: string, init: RequestInit): Promise<Response> => {
    requests++;
    return fetch(url, init);
  };
  const documents = openDocuments({ dataDir, vaultKey: randomBytes(32) }, origin, () => undefined);
  const state: Partial<SyncState> = {};
  const sync = createSync({
    documents,
    send: sendAsUser(teamTransport(counting, origin), session),
    isOffline: () => false,
    report: (changes) => void Object.assign(state, changes),
    mostBytes: MOST_CACHE_BYTES,
  });

  async function measure(): Promise<Measured> {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    const start = performance.now();
    requests = 0;
    delay.enable();
    await sync(new AbortController().signal);
    delay.disable();
    if (state.problem) throw new Error(state.problem);
    return { requests, time: performance.now() - start, stall: delay.max / 1e6 };
  }

  try {
    // Loads `fetch`, which is no part of Electron's main process.
    await fetch(`${origin}/healthz`);
    const first = await measure();
    const again: Measured[] = [];
    for (let run = 0; run < RUNS; run++) again.push(await measure());
    const unchanged = (figure: keyof Measured): number => median(again.map((run) => run[figure]));
    const drawer = await timeDrawer(answerFromCache(documents, Date.now), portfolio);
    const stall = { work: "  main's longest stall", unit: 'ms', target: 100, isGuide: true };
    return [
      { work: `First sync of ${CLIENTS} clients`, measured: first.time / 1000, unit: 's' },
      { work: '  requests', measured: first.requests },
      { ...stall, measured: first.stall },
      { work: '  on disk', measured: (state.bytes ?? 0) / 2 ** 20, unit: 'MB' },
      { work: 'Sync with nothing changed', measured: unchanged('time'), unit: 'ms' },
      { work: '  requests', measured: unchanged('requests'), target: 5 },
      { ...stall, measured: unchanged('stall') },
      { work: "Offline: the largest client's first drawer", measured: drawer, unit: 'ms' },
    ];
  } finally {
    documents.close();
  }
}

async function timeDrawer(offline: Send, { clients }: Portfolio): Promise<number> {
  const within = { companyId: clients[0]?.id };
  const listed = await ask(offline, listOpportunities, {}, within);
  const worst = listed.ok ? listed.value.nonCompliant[0] : undefined;
  const input = { ruleCode: worst?.rule_code, integrationId: worst?.integration_id };
  const start = performance.now();
  const outcome = await offline(listFindings, { ...input, tab: 'nonCompliant' }, within);
  if (!outcome.ok) throw new Error(outcome.error.message);
  return performance.now() - start;
}

export async function benchSync(): Promise<Row[]> {
  const serverDir = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  const desktopDir = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  let stop: (() => Promise<unknown>) | undefined;
  try {
    console.error(`Storing ${SIZE.findings.toLocaleString('en-US')} findings to sync…`);
    const portfolio = await seedPortfolio({ dataDir: serverDir }, SIZE);
    const command = [process.execPath, CLI, 'serve', '--port', '0', '--data-dir', serverDir];
    const server = await startBrowserServer(command, isolatedEnv(serverDir));
    stop = () => server.stop();
    return await measureSyncs(desktopDir, server.origin, portfolio);
  } finally {
    await stop?.();
    for (const folder of [serverDir, desktopDir])
      await rm(folder, { recursive: true, force: true });
  }
}
