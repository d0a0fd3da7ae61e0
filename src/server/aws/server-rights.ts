import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { AwsConnection } from '../../scanner/platforms/aws/connection.ts';
import type { Row } from '../db/schema.ts';
import type { Core } from '../services.ts';
import type { AwsSettings } from '../sources/settings.ts';
import { savedConnection } from './saved-connection.ts';

/**
 * All that a team server's own AWS identity is lent for. The external id is what keeps one company
 * out of a role that another has opened to this server.
 */
export function isOwnRole({ access, role }: AwsConnection, issuedExternalId: string): boolean {
  return access.type === 'ambient' && role?.externalId === issuedExternalId;
}

export const NOT_LENT = {
  message:
    "This server's AWS identity may only assume a role, with the external id that it issued to your company.",
  cure: 'Reconnect with a role made from the template, or with access keys.',
};

/** Checked at each use, since an account may have come from a laptop, with that laptop's profile. */
export async function permittedConnection(
  { source, companyId }: { source: Row<'sources'>; companyId: string },
  settings: AwsSettings,
  { vault, database, isLocal }: Core,
): Promise<AwsConnection> {
  const connection = savedConnection(source, settings, vault);
  if (isLocal || connection.access.type === 'keys') return connection;
  const { aws_external_id } = await database.read((db) =>
    db
      .selectFrom('companies')
      .select('aws_external_id')
      .where('id', '=', companyId)
      .executeTakeFirstOrThrow(),
  );
  if (isOwnRole(connection, aws_external_id)) return connection;
  throw new ConnectionError('credentials', NOT_LENT.message, NOT_LENT.cure);
}
