import type { Gap } from '../../../shared/domain/verdict.ts';
import { ReadError } from '../../engine/read.ts';
import { admittedFamilies, isVast } from '../cloud/addresses.ts';
import type { AwsFacts, Endpoint, Permission } from './facts.ts';

const PROTOCOL_NAMES: Record<string, string> = {
  '1': 'icmp',
  '6': 'tcp',
  '17': 'udp',
  '58': 'icmpv6',
  all: '-1',
};

export function protocolName(protocol: string): string {
  return PROTOCOL_NAMES[protocol.toLowerCase()] ?? protocol.toLowerCase();
}

export function coversTcpPort({ protocol, from, to }: Permission, port: number): boolean {
  return protocol === '-1' || (protocol === 'tcp' && (from ?? 0) <= port && port <= (to ?? 65535));
}

export function coversAllPorts({ protocol, from, to }: Permission): boolean {
  return (
    protocol === '-1' ||
    (['tcp', 'udp'].includes(protocol) && (from ?? 0) <= 1 && (to ?? 65535) >= 65535)
  );
}

export function describePorts({ protocol, from, to }: Permission): string {
  if (protocol === '-1') return 'all traffic';
  if (protocol !== 'tcp' && protocol !== 'udp')
    return /^\d/.test(protocol) ? `protocol ${protocol}` : protocol.toUpperCase();
  return `${protocol.toUpperCase()} ${from === to && from !== null ? from : `${from ?? 0}-${to ?? 65535}`}`;
}

function rangesOf({ peer, entries = [peer] }: Permission): string[] {
  return entries;
}

/** Of rules for the same port, those that let the internet in, alone or as two halves do. */
export function openRules<Rule extends Permission>(rules: readonly Rule[]): Rule[] {
  const vast = rules.filter((rule) => rangesOf(rule).some(isVast));
  const families = vast.length > 0 ? admittedFamilies(rules.flatMap(rangesOf)) : [];
  return vast.filter((rule) =>
    rangesOf(rule).some(
      (range) => isVast(range) && families.includes(range.includes(':') ? 'ipv6' : 'ipv4'),
    ),
  );
}

/** A prefix list that could not be read may hold any address. */
export function gapAmong(rules: readonly Permission[]): Gap | undefined {
  return rules.find(({ gap }) => gap)?.gap;
}

/** Which of an endpoint's security groups let the internet reach its port. */
export function groupsOpening(
  endpoint: Endpoint,
  groups: AwsFacts['regionSecurityGroups'],
): string[] {
  const rules = new Map(
    endpoint.securityGroups.map((id) => {
      const group = groups.get(id)?.fact;
      if (!group) throw new Error(`it does not list the security group ${id}.`);
      const { port } = endpoint;
      if (port === null) throw new Error('the port to look for is not known yet.');
      return [id, group.ingress.filter((rule) => coversTcpPort(rule, port))];
    }),
  );
  const all = [...rules.values()].flat();
  const open = openRules(all);
  const gap = gapAmong(all);
  if (gap && open.length === 0) throw new ReadError(gap);
  return endpoint.securityGroups.filter((id) => rules.get(id)?.some((rule) => open.includes(rule)));
}
