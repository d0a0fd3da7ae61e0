import { holds } from '../cloud/addresses.ts';
import { leftOpen, pooledSources, type PortRange } from '../cloud/ports.ts';
import type { InboundRule } from './facts.ts';

/** Azure applies rules after it has translated the public address, so VirtualNetwork is all too. */
const EVERY_DESTINATION = ['*', 'any', 'virtualnetwork'];

function outranks(deny: InboundRule, allow: InboundRule): boolean {
  const isForAll = deny.destinations.some((each) => EVERY_DESTINATION.includes(each));
  return (
    !deny.isAllow &&
    deny.priority < allow.priority &&
    deny.isForAllSourcePorts &&
    (isForAll || allow.destinations.every((each) => holds(deny.destinations, each)))
  );
}

/** The allow rules of a group that the whole internet gets through, with the ports it reaches. */
export function openings(rules: readonly InboundRule[]): { name: string; ports: PortRange[] }[] {
  const allows = rules.filter(({ isAllow }) => isAllow);
  return allows.flatMap((rule) => {
    const denies = rules.filter((other) => outranks(other, rule));
    const ports = leftOpen({ ...rule, sources: pooledSources(rule, allows) }, denies);
    return ports.length > 0 ? { name: rule.name, ports } : [];
  });
}
