import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { HalcyonConnection } from '../../scanner/platforms/halcyon/connection.ts';
import { halcyonSession } from '../../scanner/platforms/halcyon/session.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { requireSource } from '../sources/queries.ts';
import { halcyonSettingsOf } from '../sources/settings.ts';

export async function requireHalcyon(db: CompanyDb, id: string): Promise<Row<'sources'>> {
  const source = await requireSource(db, id);
  if (source.platform === 'HALCYON') return source;
  throw new AppError('NOT_FOUND', 'No Halcyon integration found. Please connect to Halcyon first.');
}

export function savedSession(
  source: Row<'sources'>,
  { vault, endpoints }: Core,
): HalcyonConnection {
  const settings = halcyonSettingsOf(source);
  const password = source.secret === null ? null : vault.open(source.secret, source.id);
  if (!settings || password === null) {
    throw new ConnectionError(
      'credentials',
      'The saved password can no longer be decrypted.',
      'Re-authenticate this account.',
    );
  }
  const { region, username } = settings;
  return halcyonSession({
    region,
    username,
    password,
    tenantId: source.account_id,
    apiUrl: endpoints.api.HALCYON,
  });
}
