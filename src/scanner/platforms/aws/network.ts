import type { AwsFacts, Endpoint, Permission, SecurityGroup } from './facts.ts';

const PROTOCOL_NAMES: Record<string, string> = {
  '1': 'icmp',
  '6': 'tcp',
  '17': 'udp',
  '58': 'icmpv6',
  all: '-1',
};

export const ANYWHERE = ['0.0.0.0/0', '::/0'];

export function protocolName(protocol: string): string {
  return PROTOCOL_NAMES[protocol.toLowerCase()] ?? protocol.toLowerCase();
}

function isFromAnywhere({ peer }: Permission): boolean {
  return peer.endsWith('/0');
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

export function openRules(group: SecurityGroup): Permission[] {
  return group.ingress.filter(isFromAnywhere);
}

/** Which of an endpoint's security groups let the internet reach its port. */
export function groupsOpening(
  endpoint: Endpoint,
  groups: AwsFacts['regionSecurityGroups'],
): string[] {
  return endpoint.securityGroups.filter((id) => {
    const group = groups.get(id)?.fact;
    if (!group) throw new Error(`it does not list the security group ${id}.`);
    const { port } = endpoint;
    if (port === null) throw new Error('the port to look for is not known yet.');
    return openRules(group).some((rule) => coversTcpPort(rule, port));
  });
}
