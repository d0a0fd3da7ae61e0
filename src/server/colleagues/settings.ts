import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { DAY } from '../../shared/domain/time.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Vault } from '../vault.ts';

const FILE = 'colleagues.sealed';
const DEFAULT_PORT = 7274;
/** Apple's systems refuse a certificate that lasts more than 825 days. */
const CERTIFICATE_DAYS = 800;

const schema = z.object({
  isOn: z.boolean(),
  port: z.number(),
  tls: z.object({ cert: z.string(), key: z.string(), expiresAt: z.number() }).optional(),
});
const text = jsonColumn(schema);

export type Settings = z.infer<typeof schema>;

/** In a file, since they belong to this computer and must not travel with a backup. */
export async function readSettings(dataDir: string, vault: Vault): Promise<Settings> {
  const saved = vault.open(await readFile(join(dataDir, FILE), 'utf8').catch(() => ''), FILE);
  return saved === null ? { isOn: false, port: DEFAULT_PORT } : text.read(saved);
}

export async function writeSettings(
  dataDir: string,
  vault: Vault,
  settings: Settings,
): Promise<void> {
  const file = join(dataDir, FILE);
  await writeFile(`${file}.draft`, vault.seal(text.write(settings), FILE), {
    mode: 0o600,
    flush: true,
  });
  await rename(`${file}.draft`, file);
}

export async function newCertificate(
  address: string,
  now: number,
): Promise<NonNullable<Settings['tls']>> {
  const { generate } = await import('selfsigned');
  const expiresAt = now + CERTIFICATE_DAYS * DAY;
  const made = await generate([{ name: 'commonName', value: 'Parapet' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(now - DAY),
    notAfterDate: new Date(expiresAt),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: address }] },
    ],
  });
  return { cert: made.cert, key: made.private, expiresAt };
}
