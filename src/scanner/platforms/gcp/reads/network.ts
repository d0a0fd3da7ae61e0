import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { holds } from '../../cloud/addresses.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { pooledSources, portRanges, portText, type Traffic } from '../../cloud/ports.ts';
import { timeOrNull } from '../../cloud/replies.ts';
import { by, type GcpReads, listing, refOf } from '../define.ts';
import { noneIfUnused, resources } from './resources.ts';

const texts = z.array(z.string()).default([]);
const matches = z
  .array(z.object({ IPProtocol: z.string(), ports: z.array(portText).default([]) }))
  .default([]);
const named = { name: z.string(), creationTimestamp: timeOrNull };

const firewall = z
  .object({
    ...named,
    network: z.string(),
    direction: z.enum(['INGRESS', 'EGRESS']).default('INGRESS'),
    disabled: z.boolean().default(false),
    priority: z.number().default(1000),
    sourceRanges: texts,
    sourceTags: texts,
    sourceServiceAccounts: texts,
    destinationRanges: texts,
    targetTags: texts,
    targetServiceAccounts: texts,
    allowed: matches,
    denied: matches,
  })
  .refine(({ allowed, denied }) => allowed.length + denied.length > 0, { path: ['allowed'] });

type Firewall = z.output<typeof firewall>;

/** A rule that names no source is for every IPv4 address, and one that names no port for all. */
function trafficOf(rule: Firewall): Traffic {
  const hasSource =
    [rule.sourceRanges, rule.sourceTags, rule.sourceServiceAccounts].flat().length > 0;
  return {
    sources: hasSource ? sortedSet(rule.sourceRanges) : ['0.0.0.0/0'],
    ports: sortBy([...rule.allowed, ...rule.denied], (each) => JSON.stringify(each)).flatMap(
      ({ IPProtocol, ports }) => portRanges(IPProtocol, ports.length > 0 ? ports : ['*']),
    ),
  };
}

/** An empty list stands for all. */
function coversAll(outer: string[], inner: string[]): boolean {
  return outer.length === 0 || (inner.length > 0 && inner.every((each) => holds(outer, each)));
}

function outranks(deny: Firewall, allow: Firewall): boolean {
  return (
    deny.network === allow.network &&
    deny.priority <= allow.priority &&
    coversAll(deny.targetTags, allow.targetTags) &&
    coversAll(deny.targetServiceAccounts, allow.targetServiceAccounts) &&
    coversAll(deny.destinationRanges, allow.destinationRanges)
  );
}

const subnet = z.object({
  ...named,
  region: z.string().transform(lastSegment),
  purpose: z.string().default('PRIVATE'),
  enableFlowLogs: z.boolean().default(false),
  logConfig: z.object({ enable: z.boolean().default(false) }).optional(),
});

export const networkReads: GcpReads<'firewall' | 'network' | 'subnet'> = {
  firewall: listing({
    ...by('compute.firewalls.list'),
    on: 'project',
    lists: 'firewall',
    list: async ({ google, path }) => {
      const collection = `${path}/global/firewalls`;
      const all = await google
        .list('compute.firewalls.list', collection, firewall)
        .catch(noneIfUnused);
      const inbound = sortBy(all, ({ name }) => name).filter(
        ({ direction }) => direction === 'INGRESS',
      );
      const denies = inbound.filter(({ denied, disabled }) => denied.length > 0 && !disabled);
      const allows = inbound.filter(({ allowed }) => allowed.length > 0);
      const inForce = Map.groupBy(
        allows.filter(({ disabled }) => !disabled),
        ({ network }) => network,
      );
      const peers = new Map(
        [...inForce].map(([network, rules]) => [network, rules.map(trafficOf)]),
      );
      return allows.map((rule) => ({
        ...refOf(`${collection}/${rule.name}`, 'global', rule.creationTimestamp),
        fact: {
          ...trafficOf(rule),
          sources: pooledSources(trafficOf(rule), peers.get(rule.network) ?? []),
          network: lastSegment(rule.network),
          isDisabled: rule.disabled,
          denies: denies.filter((deny) => outranks(deny, rule)).map(trafficOf),
        },
      }));
    },
  }),
  network: resources(
    'network',
    { list: 'compute.networks.list', path: 'global/networks' },
    ({ path }) =>
      z.object(named).transform(({ name, creationTimestamp }) => ({
        ...refOf(`${path}/global/networks/${name}`, 'global', creationTimestamp),
        fact: { name },
      })),
  ),
  subnet: resources(
    'subnet',
    {
      list: 'compute.subnetworks.list',
      path: 'aggregated/subnetworks',
      one: 'compute.subnetworks.get',
    },
    ({ path }) =>
      subnet.transform(({ name, region, creationTimestamp, purpose, ...logs }) => ({
        ...refOf(`${path}/regions/${region}/subnetworks/${name}`, region, creationTimestamp),
        fact: { purpose, hasFlowLogs: logs.logConfig?.enable ?? logs.enableFlowLogs },
      })),
  ),
};
