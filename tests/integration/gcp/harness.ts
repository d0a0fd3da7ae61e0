import { gcp } from '../../../src/scanner/platforms/gcp/platform.ts';
import { scansOf } from '../../support/cloud/scans.ts';
import { GCP_PRODUCTION } from '../../support/gcp/project.ts';
import { startGcp } from '../../support/gcp/stand-in.ts';

export async function connect(options?: Parameters<typeof startGcp>[0]) {
  const google = await startGcp(options);
  return { google, project: google.projects[0]!, ...scansOf(gcp, google, GCP_PRODUCTION) };
}
