import type { MultiAccountPlatform } from '../../scanner/engine/multi-account.ts';
import type { SignInPlatform } from '../../scanner/engine/platform.ts';
import type { TokenConnection } from '../../scanner/engine/token-api.ts';
import { AZURE_PERMISSIONS } from '../../scanner/platforms/azure/connection.ts';
import { azure } from '../../scanner/platforms/azure/platform.ts';
import {
  DEFENDER_PERMISSIONS,
  DEFENDER_RESOURCE,
} from '../../scanner/platforms/defender/connection.ts';
import { defender } from '../../scanner/platforms/defender/platform.ts';
import { GCP_SCOPES } from '../../scanner/platforms/gcp/connection.ts';
import { gcp } from '../../scanner/platforms/gcp/platform.ts';
import { GWS_SCOPES } from '../../scanner/platforms/gws/connection.ts';
import { gws } from '../../scanner/platforms/gws/platform.ts';
import { MS365_PERMISSIONS } from '../../scanner/platforms/ms365/connection.ts';
import { ms365 } from '../../scanner/platforms/ms365/platform.ts';
import { SLACK_SCOPES } from '../../scanner/platforms/slack/connection.ts';
import { slack } from '../../scanner/platforms/slack/platform.ts';
import type { Permission, SignInPlatformCode } from '../../shared/contract/oauth.ts';
import { AppError } from '../app-error.ts';

interface Connector {
  scanner: SignInPlatform<TokenConnection> | MultiAccountPlatform;
  permissions: readonly Permission[];
  /** Microsoft's scopes name their API, and each token serves one. */
  resource?: string;
}

export const CONNECTORS: Record<SignInPlatformCode, Connector> = {
  MS365: {
    scanner: ms365,
    permissions: MS365_PERMISSIONS,
    resource: 'https://graph.microsoft.com/',
  },
  GWS: { scanner: gws, permissions: GWS_SCOPES },
  SLACK: { scanner: slack, permissions: SLACK_SCOPES },
  AZURE: {
    scanner: azure,
    permissions: AZURE_PERMISSIONS,
    resource: 'https://management.azure.com/',
  },
  GCP: { scanner: gcp, permissions: GCP_SCOPES },
  MICROSOFT_DEFENDER: {
    scanner: defender,
    permissions: DEFENDER_PERMISSIONS,
    resource: DEFENDER_RESOURCE,
  },
};

/** What a person who signs in is asked for. */
export function scopesFor(platform: SignInPlatformCode, optional: readonly string[]): string[] {
  const { permissions, resource = '' } = CONNECTORS[platform];
  const stranger = optional.find(
    (name) => !permissions.some((each) => each.isOptional && each.name === name),
  );
  if (stranger !== undefined) {
    throw new AppError('INVALID_INPUT', `"${stranger}" is not an optional permission.`, {
      field: 'optionalScopes',
    });
  }
  return permissions
    .filter(
      ({ name, isOptional, isAppOnly }) => !isAppOnly && (!isOptional || optional.includes(name)),
    )
    .map(({ name }) => resource + name);
}

/** Whatever application permissions the tenant has granted. */
export function appOnlyScope(platform: SignInPlatformCode): string {
  return `${CONNECTORS[platform].resource}.default`;
}
