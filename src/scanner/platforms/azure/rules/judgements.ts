import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, type StoredAsset, unknown } from '../../../engine/rule.ts';
import { shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { admitsInternet } from '../../cloud/addresses.ts';
import { lastSegment } from '../../cloud/paths.ts';
import type { AzureFacts, NetworkAccess } from '../facts.ts';
import { groupOf, outerId } from '../ids.ts';

const LEAST_TLS = 1.2;

export const IN_PERIMETER = unknown(
  new Unread({
    cause: 'unexpected',
    permission: 'Microsoft.Network/networkSecurityPerimeters/read',
    message:
      'A network security perimeter decides who reaches it, and Parapet does not read those.',
    cure: 'Check the inbound access rules of the perimeter in the Azure portal.',
  }),
);

export function isOpen({ isPublic, allowsByDefault, ranges }: NetworkAccess): boolean {
  return isPublic === true && (allowsByDefault || admitsInternet(ranges));
}

export function judgeNetwork(network: NetworkAccess, subject: string): Judgement {
  if (network.isPublic === null) return IN_PERIMETER;
  if (!network.isPublic) return pass(`${subject} has no public network access.`);
  if (!isOpen(network)) return pass(`${subject} accepts only chosen networks.`);
  return fail(
    network.allowsByDefault
      ? `${subject} accepts connections from every network.`
      : `${subject} allows ${inWords(network.ranges)}, which is the whole internet.`,
    'public',
  );
}

export function judgeTls(version: string): Judgement {
  return Number(version) >= LEAST_TLS
    ? pass(`It takes TLS ${version} or later.`)
    : fail(`It still accepts TLS ${version}.`);
}

export function judgeHttps(isHttpsOnly: boolean | null, field: string): Judgement {
  return known(isHttpsOnly, field)
    ? pass('It answers only over HTTPS.')
    : fail('It also answers over plain HTTP.');
}

/** The options that name a resource to `az`, or the resource that holds it. */
export function naming({ account, resource }: StoredAsset<AzureFacts>, option = '--name'): string {
  const where = shell`--subscription ${account} --resource-group ${groupOf(resource)}`;
  return `${where} ${option}${shell` ${lastSegment(outerId(resource))}`}`;
}
