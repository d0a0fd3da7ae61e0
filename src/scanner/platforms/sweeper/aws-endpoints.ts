import { parseTarget } from '../../../shared/domain/web-target.ts';
import { sortedSet } from '../../engine/order.ts';
import type { ScanResult } from '../../engine/result.ts';
import type { AwsFacts } from '../aws/facts.ts';

const KINDS = ['instance', 'load-balancer'];

function endpointsOf({ instance, loadBalancer, listeners = [] }: Partial<AwsFacts>): string[] {
  if (instance) return instance.state === 'running' ? instance.publicAddresses : [];
  const host = loadBalancer?.isInternetFacing && loadBalancer.dnsName;
  if (!host) return [];
  return listeners.length > 0
    ? listeners.map(({ protocol, port }) => `${protocol}://${host}:${port}`)
    : [host];
}

/**
 * The URLs of the internet-facing load balancers and running public instances in a scan of all
 * rules. Null where some may be missing, so that none is taken to be gone.
 */
export function publicEndpointsOf(result: ScanResult): string[] | null {
  if (result.hidden.some(({ kind }) => KINDS.includes(kind))) return null;
  const facts: Partial<AwsFacts>[] = result.assets
    .filter(({ kind }) => KINDS.includes(kind))
    .map((asset) => asset.facts);
  const isWhole = ({ instance, loadBalancer, listeners }: Partial<AwsFacts>): boolean =>
    Boolean(instance ?? (loadBalancer && (listeners ?? !loadBalancer.isInternetFacing)));
  if (!facts.every(isWhole)) return null;
  const targets = facts.flatMap(endpointsOf).map(parseTarget);
  return sortedSet(targets.flatMap((target) => ('url' in target ? target.url : [])));
}
