import type { AwsConnection } from '../../scanner/platforms/aws/connection.ts';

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
