import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { parseReply } from '../../../engine/parse.ts';
import type { AssetRef, Listed } from '../../../engine/read.ts';
import { factOrUnread } from '../../cloud/replies.ts';
import { type Call, CALLS, type ListCall } from '../calls.ts';
import { by, listing } from '../define.ts';
import type { NetworkAccess } from '../facts.ts';
import { GONE } from '../failures.ts';
import { refOf } from '../ids.ts';
import type { Subscription } from '../subscription.ts';

const identity = z.object({ id: z.string().startsWith('/'), location: z.string().nullish() });

/** Azure sends an unset field as null, or leaves it out. */
export function orElse<Schema extends z.ZodType, const Fallback>(
  schema: Schema,
  fallback: Fallback,
): z.ZodType<NonNullable<z.output<Schema>> | Fallback> {
  return schema.nullish().transform((value) => value ?? fallback);
}

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

export function oneOf<const Value extends string>(...values: Value[]): z.ZodType<Value> {
  return z.string().toLowerCase().pipe(z.enum(values));
}

export function properties<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.object({ properties: z.object(shape) }).transform((reply) => reply.properties);
}

/** `publicNetworkAccess`, which is on unless it says otherwise. */
export const isPublic = orElse(
  oneOf('enabled', 'disabled', 'securedbyperimeter'),
  'enabled',
).transform((value) => (value === 'securedbyperimeter' ? null : value === 'enabled'));

export const isEnabled = oneOf('enabled', 'disabled').transform((state) => state === 'enabled');

/** `networkAcls` of Storage and Key Vault. Without them every network is allowed. */
export const networkAcls: z.ZodType<Omit<NetworkAccess, 'isPublic'>> = z
  .object({
    defaultAction: orElse(oneOf('allow', 'deny'), 'allow'),
    ipRules: listOf(z.object({ value: z.string() })),
  })
  .nullish()
  .transform((acls) => ({
    allowsByDefault: acls?.defaultAction !== 'deny',
    ranges: sortedSet(acls?.ipRules.map(({ value }) => value) ?? []),
  }));

/** `region` stands in where the resource names none, as one inside another may not. */
export function itemOf<Fact>(
  call: Call,
  reply: unknown,
  fact: z.ZodType<Fact>,
  region: string | null = null,
): Listed<Fact> {
  const { id, location } = parseReply(identity, reply);
  return {
    ...refOf(id, location ?? region),
    fact: factOrUnread(CALLS[call].action, () => parseReply(fact, reply)),
  };
}

/** A listing's form for one asset. */
export function byId<Fact>(
  call: Call,
  fact: z.ZodType<Fact>,
): { goneOn: string[]; one: (azure: Subscription, asset: AssetRef) => Promise<Listed<Fact>[]> } {
  return {
    goneOn: [GONE],
    one: async ({ arm }, { resource, region }) => [
      itemOf(call, await arm.get(call, resource, z.unknown()), fact, region),
    ],
  };
}

/** The subscription's resources of one type. */
export function resources<Fact>(
  call: ListCall,
  kind: string,
  fact: z.ZodType<Fact>,
): ReturnType<typeof listing<Fact>> {
  return listing({
    ...by(call),
    ...byId(call, fact),
    on: 'subscription',
    lists: kind,
    list: async (azure) => (await azure.all(call)).map((reply) => itemOf(call, reply, fact)),
  });
}

/** The resources inside one, such as a server's databases. */
export async function listInside<Fact>(
  azure: Subscription,
  call: Call,
  { resource, region }: AssetRef,
  path: string,
  fact: z.ZodType<Fact>,
): Promise<Listed<Fact>[]> {
  azure.requireRole(call);
  const replies = await azure.arm.list(call, `${resource}/${path}`, z.unknown());
  return replies.map((reply) => itemOf(call, reply, fact, region));
}
