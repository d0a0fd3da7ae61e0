import { z } from 'zod';
import { sortedSet } from '../../engine/order.ts';
import { admittedFamilies, internetFamilies, isVast } from './addresses.ts';

export type Protocol = 'TCP' | 'UDP';

export interface PortRange {
  protocol: Protocol;
  from: number;
  to: number;
}

/** What one firewall rule matches. */
export interface Traffic {
  sources: string[];
  ports: PortRange[];
}

/** Ports to look for, each with what listens on it. */
export interface Services {
  protocol: Protocol;
  names: Record<number, string>;
}

const LAST_PORT = 65535;
const PROTOCOLS = new Map<string, Protocol[]>([
  ['*', ['TCP', 'UDP']],
  ['all', ['TCP', 'UDP']],
  ['tcp', ['TCP']],
  ['6', ['TCP']],
  ['udp', ['UDP']],
  ['17', ['UDP']],
]);

export const SSH: Services = { protocol: 'TCP', names: { 22: 'SSH' } };
export const RDP: Services = { protocol: 'TCP', names: { 3389: 'Remote Desktop' } };
export const DATABASES: Services = {
  protocol: 'TCP',
  names: { 1433: 'SQL Server', 3306: 'MySQL', 5432: 'PostgreSQL', 6379: 'Redis', 27017: 'MongoDB' },
};

export const portText = z
  .string()
  .trim()
  .regex(/^(\*|\d+(\s*-\s*\d+)?)$/);

/** Nothing for a protocol without ports, such as ICMP. */
export function portRanges(protocol: string, texts: readonly string[]): PortRange[] {
  return (PROTOCOLS.get(protocol.toLowerCase()) ?? []).flatMap((name) =>
    sortedSet(texts).map((text) => {
      const [from = 0, to = from] = text === '*' ? [0, LAST_PORT] : text.split('-').map(Number);
      return { protocol: name, from, to };
    }),
  );
}

function without(ranges: PortRange[], closed: PortRange): PortRange[] {
  return ranges.flatMap((range) =>
    range.protocol === closed.protocol
      ? [
          { ...range, to: Math.min(range.to, closed.from - 1) },
          { ...range, from: Math.max(range.from, closed.to + 1) },
        ].filter(({ from, to }) => from <= to)
      : range,
  );
}

/** Two allow rules for the same ports, each for half of the internet, open them to all of it. */
export function pooledSources(allow: Traffic, peers: readonly Traffic[]): string[] {
  if (admittedFamilies(allow.sources).length > 0 || !allow.sources.some(isVast))
    return allow.sources;
  const alike = peers.filter(({ ports }) =>
    allow.ports.every((range) => ports.reduce(without, [range]).length === 0),
  );
  const pooled = sortedSet([
    ...allow.sources,
    ...alike.flatMap(({ sources }) => sources.filter(isVast)),
  ]);
  return admittedFamilies(pooled).length > 0 ? pooled : allow.sources;
}

/** What an allow rule leaves open to the whole internet, after the deny rules that outrank it. */
export function leftOpen(allow: Traffic, denies: readonly Traffic[]): PortRange[] {
  return admittedFamilies(allow.sources).flatMap((family) =>
    denies
      .filter(({ sources }) => internetFamilies(sources).includes(family))
      .flatMap(({ ports }) => ports)
      .reduce(without, allow.ports),
  );
}

/** Such as "SSH (TCP 22)", for each of the services that the ranges reach. */
export function servicesIn(ranges: readonly PortRange[], { protocol, names }: Services): string[] {
  return Object.entries(names).flatMap(([port, name]) =>
    ranges.some((range) => range.protocol === protocol && range.from <= +port && +port <= range.to)
      ? `${name} (${protocol} ${port})`
      : [],
  );
}

export function describeRanges(ranges: readonly PortRange[]): string[] {
  const texts = ranges
    .toSorted((a, b) => a.from - b.from)
    .map(({ protocol, from, to }) => `${protocol} ${from === to ? from : `${from}-${to}`}`);
  return [...new Set(texts)];
}
