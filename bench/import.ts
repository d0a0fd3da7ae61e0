import { execFile } from 'node:child_process';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { prowlerFinding } from '../tests/support/result-files.ts';
import type { ImportFigures } from './import-child.ts';
import { median, RUNS, type Row } from './report.ts';

const CHECKS = 400;
const CHECKS_AN_ASSET = 5;

/** Indented and padded to about 4 KB a finding, as in Prowler's published examples. */
function* prowlerFile(megabytes: number): Generator<string> {
  const references = Array.from({ length: 12 }, (_, place) => [
    `Framework-${place}`,
    ['1.1', '2.4'],
  ]);
  for (let place = 0, bytes = 0; bytes < megabytes * 2 ** 20; place++) {
    const finding = prowlerFinding({
      check: `check_${place % CHECKS}`,
      name: `bucket-${Math.floor(place / CHECKS_AN_ASSET)}`,
      status: place % 3 === 0 ? 'FAIL' : 'PASS',
    });
    Object.assign(finding.unmapped.compliance, Object.fromEntries(references));
    finding.risk_details = finding.risk_details.repeat(70);
    const text = `${place === 0 ? '[' : ','}${JSON.stringify(finding, null, 4)}`;
    bytes += text.length;
    yield text;
  }
  yield ']';
}

export async function benchImport(megabytes = 500): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'parapet-bench-'));
  const runs: Record<'tenth' | 'whole', ImportFigures>[] = [];
  async function measure(name: string): Promise<ImportFigures> {
    const dataDir = mkdtempSync(join(folder, 'data-'));
    const command = [join(import.meta.dirname, 'import-child.ts'), join(folder, name), dataDir];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    rmSync(dataDir, { recursive: true });
    return JSON.parse(stdout) as ImportFigures;
  }
  try {
    await pipeline(prowlerFile(megabytes / 10), createWriteStream(join(folder, 'tenth')));
    await pipeline(prowlerFile(megabytes), createWriteStream(join(folder, 'whole')));
    for (let run = 0; run < RUNS; run++) {
      runs.push({ tenth: await measure('tenth'), whole: await measure('whole') });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const of = (pick: (run: (typeof runs)[number]) => number): number => median(runs.map(pick));
  const findings = of(({ whole }) => whole.findings).toLocaleString('en');
  return [
    {
      work: `Importing ${megabytes} MB of Prowler results (${findings} findings)`,
      measured: of(({ whole }) => whole.seconds),
      unit: 's',
    },
    {
      work: `  ÷ the time for ${megabytes / 10} MB`,
      measured: of(({ whole, tenth }) => whole.seconds / tenth.seconds),
      target: 12,
    },
    {
      work: '  peak memory',
      measured: of(({ whole }) => whole.megabytes),
      unit: 'MB',
      target: 600,
    },
  ];
}
