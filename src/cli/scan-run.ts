import { ConnectionError } from '../scanner/engine/connection-error.ts';
import type { Platform } from '../scanner/engine/platform.ts';
import { followNetworkSettings } from '../scanner/network/network.ts';
import type { ServiceProgress } from '../shared/contract/integrations.ts';
import { counted } from '../shared/counted.ts';
import { PLATFORM_NAMES } from '../shared/domain/platform.ts';
import { WRITERS } from '../shared/export/writers.ts';
import { isExport, type ScanFormat } from './output/format-option.ts';
import { exportOf } from './output/scan-export.ts';
import { findingRows, scanReport } from './output/scan-report.ts';
import { printable } from './output/table.ts';
import { streamOut, writeOut } from './output/write.ts';
import { holdYoungGeneration } from './scan-memory.ts';

export interface ScanFlags {
  rules?: string[];
  format: ScanFormat;
  failOn?: string;
}

const CLEAR_LINE = '\r\u001b[K';

function showProgress(services: readonly ServiceProgress[]): void {
  const sum = (field: 'done' | 'total'): number =>
    services.reduce((total, service) => total + service[field], 0);
  const busy = services.filter(({ done, total }) => done < total).map(({ service }) => service);
  const line = `Read ${sum('done')} of ${sum('total')}: ${busy.join(', ')}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

/** Scans, prints the result, and sets the exit code to 1 if `--fail-on` matches. */
export async function scanAndReport<Connection>(
  platform: Platform<Connection>,
  connection: Connection,
  flags: ScanFlags,
): Promise<void> {
  const strangers =
    flags.rules?.filter((code) => !platform.rules.some((rule) => rule.code === code)) ?? [];
  if (strangers.length > 0) {
    throw new Error(
      `There is no ${PLATFORM_NAMES[platform.code]} rule named ${printable(strangers.join(', '))}. "parapet rules" lists them.`,
    );
  }
  holdYoungGeneration();
  await followNetworkSettings();
  const { isTTY } = process.stderr;
  const now = Date.now();
  const result = await platform
    .scan(connection, {
      now,
      rules: flags.rules,
      onProgress: isTTY ? showProgress : undefined,
    })
    .catch((error: unknown) => {
      if (!(error instanceof ConnectionError)) throw error;
      throw new Error(`${printable(error.message)}\n${printable(error.cure)}`, { cause: error });
    })
    .finally(() => isTTY && process.stderr.write(CLEAR_LINE));

  const rows = findingRows(result, platform.rules);
  await (isExport(flags.format)
    ? streamOut(WRITERS[flags.format].write(exportOf(result, platform.rules, now)))
    : writeOut(scanReport(result, rows, flags.format)));
  const unknowns = rows.filter(({ verdict }) => verdict === 'unknown').length;
  if (unknowns > 0 && flags.format !== 'table') {
    console.error(
      `${counted(unknowns, 'finding')} could not be checked; the evidence of each says why.`,
    );
  }
  if (
    rows.some(
      ({ verdict, priority }) => verdict === 'fail' && priority <= Number(flags.failOn ?? 0),
    )
  )
    process.exitCode = 1;
}
