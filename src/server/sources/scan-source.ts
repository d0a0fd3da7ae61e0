import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { ScanOptions } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { aws } from '../../scanner/platforms/aws/platform.ts';
import { PLATFORMS } from '../../scanner/platforms/registry.ts';
import { savedConnection } from '../aws/saved-connection.ts';
import type { Row } from '../db/schema.ts';
import type { Vault } from '../vault.ts';
import { settingsColumn } from './settings.ts';

/** Reads and judges a source, with whichever scanner it needs. Stores nothing. */
export async function scanSource(
  source: Row<'sources'>,
  vault: Vault,
  options: ScanOptions,
): Promise<ScanResult> {
  const settings = settingsColumn.read(source.settings);
  const result = await (settings.type === 'sample'
    ? scanSample(source, settings.loadedAt, options)
    : aws.scan(savedConnection(source, settings, vault), options));
  // Storing another account's results here would close every finding of this one.
  if (result.account !== source.account_id) {
    throw new ConnectionError(
      'credentials',
      `The credentials now lead to account ${result.account}, not ${source.account_id}.`,
      `Reconnect with credentials for ${source.account_id}.`,
    );
  }
  return result;
}

async function scanSample(
  source: Row<'sources'>,
  loadedAt: number,
  options: ScanOptions,
): Promise<ScanResult> {
  const samples = await PLATFORMS.find(({ code }) => code === source.platform)?.samples();
  const sample = samples?.find(({ account }) => account === source.account_id);
  if (sample) return sample.scan(loadedAt, options);
  throw new ConnectionError(
    'unexpected',
    'This sample account is not part of this version of Parapet.',
    'Remove the sample company and load it again.',
  );
}
