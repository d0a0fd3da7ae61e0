import type { TokenConnection } from '../../engine/token-api.ts';

export interface GcpConnection extends TokenConnection {
  /** Parapet's own OAuth client, whose id starts with the number of the project that holds it. */
  clientId?: string;
}

export const GCP_SCOPES: readonly { name: string; why: string }[] = [
  {
    name: 'https://www.googleapis.com/auth/cloud-platform',
    why: 'Reads the settings of the projects that you choose. Compute Engine, IAM, Cloud SQL and others refuse Google’s read-only scope, so this one allows whatever your account may do. Parapet sends only a fixed list of reads; to have Google enforce that too, sign in with an account that has only the Viewer and Security Reviewer roles.',
  },
];
