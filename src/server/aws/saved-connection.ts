import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { AwsConnection } from '../../scanner/platforms/aws/connection.ts';
import { awsAccess } from '../../shared/contract/aws.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import { settingsColumn, type AwsSettings } from '../sources/settings.ts';
import type { Vault } from '../vault.ts';

const accessColumn = jsonColumn(awsAccess);

type Options = Pick<AwsSettings, 'scansPublicEndpoints' | 'readsConfigResults'>;

/** Splits a connection into what may be shown and what is sealed. */
export function connectionColumns(
  sourceId: string,
  { access, role, regions }: AwsConnection,
  options: Options,
  vault: Vault,
): Pick<Row<'sources'>, 'settings' | 'secret'> {
  const hasKeys = access.type === 'keys';
  return {
    settings: settingsColumn.write({
      type: 'aws',
      access: hasKeys ? { type: 'keys' } : access,
      role,
      regions: [...regions],
      ...options,
    }),
    secret: hasKeys ? vault.seal(accessColumn.write(access), sourceId) : null,
  };
}

export function savedConnection(
  source: Row<'sources'>,
  { access, role, regions, readsConfigResults }: AwsSettings,
  vault: Vault,
): AwsConnection {
  if (access.type !== 'keys') return { access, role, regions, readsConfigResults };
  const keys = source.secret === null ? null : vault.open(source.secret, source.id);
  if (keys !== null) return { access: accessColumn.read(keys), role, regions, readsConfigResults };
  throw new ConnectionError(
    'credentials',
    'The saved access keys cannot be opened, because the key that protected them has changed.',
    'Reconnect this account. Its findings and exemptions are kept.',
  );
}
