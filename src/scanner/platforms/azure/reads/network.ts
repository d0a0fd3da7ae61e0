import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { parseReply } from '../../../engine/parse.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { portRanges, portText } from '../../cloud/ports.ts';
import { type AzureReads, by, listing } from '../define.ts';
import type { InboundRule } from '../facts.ts';
import { byId, itemOf, listOf, oneOf, properties, resources } from './resources.ts';

const INTERNET = ['*', 'any', 'internet', '/0'];
const ALL_PORTS = ['*', '0-65535', '1-65535'];

const text = z.string().nullish();
const texts = listOf(z.string());

const securityRule = z.object({
  name: z.string(),
  properties: z.object({
    direction: oneOf('inbound', 'outbound'),
    access: oneOf('allow', 'deny'),
    priority: z.number(),
    protocol: z.string(),
    sourceAddressPrefix: text,
    sourceAddressPrefixes: texts,
    sourceApplicationSecurityGroups: listOf(z.unknown()),
    sourcePortRange: text,
    sourcePortRanges: texts,
    destinationAddressPrefix: text,
    destinationAddressPrefixes: texts,
    destinationApplicationSecurityGroups: listOf(z.object({ id: z.string() })),
    destinationPortRange: text,
    destinationPortRanges: texts,
  }),
});

/** Each field comes as one value or as a list, and the other is absent or empty. */
function either(one: string | null | undefined, many: readonly string[]): string[] {
  return sortedSet([one ?? '', ...many].filter(Boolean).map((each) => each.trim().toLowerCase()));
}

function inboundRule({ name, properties: rule }: z.output<typeof securityRule>): InboundRule {
  const sources = either(rule.sourceAddressPrefix, rule.sourceAddressPrefixes);
  const ports = either(rule.destinationPortRange, rule.destinationPortRanges);
  const destinations = either(rule.destinationAddressPrefix, [
    ...rule.destinationAddressPrefixes,
    ...rule.destinationApplicationSecurityGroups.map(({ id }) => id),
  ]);
  const hasSource = sources.length + rule.sourceApplicationSecurityGroups.length > 0;
  if (!hasSource || !z.array(portText).min(1).safeParse(ports).success) {
    throw new Error(`the rule ${name} has no source, or ports of an unknown form.`);
  }
  return {
    name,
    priority: rule.priority,
    isAllow: rule.access === 'allow',
    sources: sources.flatMap((each) => (INTERNET.includes(each) ? ['0.0.0.0/0', '::/0'] : each)),
    ports: portRanges(rule.protocol, ports),
    destinations: destinations.length > 0 ? destinations : ['unnamed'],
    isForAllSourcePorts: either(rule.sourcePortRange, rule.sourcePortRanges).some((each) =>
      ALL_PORTS.includes(each),
    ),
  };
}

// The default rules come last and admit nothing from the internet, so they change no verdict.
const inboundRules = properties({ securityRules: z.array(securityRule) }).transform((group) =>
  group.securityRules
    .filter((rule) => rule.properties.direction === 'inbound')
    .map(inboundRule)
    .sort((a, b) => a.priority - b.priority),
);

const subnet = properties({
  networkSecurityGroup: z.object({ id: z.string() }).nullish(),
}).transform(({ networkSecurityGroup: group }) => ({
  securityGroup: group ? lastSegment(group.id) : null,
}));

const network = z.object({
  location: z.string(),
  properties: z.object({ subnets: z.array(z.unknown()) }),
});

export const networkReads: AzureReads<'inboundRules' | 'subnet'> = {
  inboundRules: resources('securityGroups', 'security-group', inboundRules),
  subnet: listing({
    ...by('networks'),
    ...byId('subnet', subnet),
    on: 'subscription',
    lists: 'subnet',
    list: async (azure) =>
      parseReply(z.array(network), await azure.all('networks')).flatMap((each) =>
        each.properties.subnets.map((reply) => itemOf('networks', reply, subnet, each.location)),
      ),
  }),
};
