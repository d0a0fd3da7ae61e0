import { z } from 'zod';
import { gapSchema } from '../domain/verdict.ts';
import { count, id, page, platformCode, time } from './fields.ts';
import { opportunity } from './opportunities.ts';
import { defineRoute } from './route.ts';

const asset = z.object({
  id,
  name: z.string(),
  external_id: z.string(),
  resource_id: z.string(),
  account_id: z.string(),
  account_name: z.string(),
  integration_id: id,
  platform: platformCode,
  type: z.string(),
  resource_type_name: z.string(),
  resource_type_description: z.string(),
  region: z.string().nullable(),
  ct: time.describe("The provider's creation time, or else when Parapet first saw it."),
  isCreationKnown: z.boolean(),
  detailed_value: z
    .looseObject({ Ports: z.array(z.string()).optional() })
    .describe('The facts that were read, and the ports open to the internet.'),
});

export type Asset = z.infer<typeof asset>;

export const listAssets = defineRoute({
  method: 'GET',
  path: '/api/v1/assets',
  summary: 'Assets, by name',
  access: ['ADMIN'],
  input: z.object({ companyId: id.optional(), platform: platformCode.optional(), ...page }),
  output: z.object({ data: z.array(asset), total: count, nextCursor: z.string().nullable() }),
});

export const getAsset = defineRoute({
  method: 'GET',
  path: '/api/v1/assets/:id',
  summary: 'One asset, with the rules that it fails or that could not be checked on it',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: z.object({
    asset,
    opportunities: z.array(
      z.object({
        opportunity,
        state: z.enum(['failing', 'exempted', 'unknown']),
        evidence: z.string(),
        gap: gapSchema.nullable(),
      }),
    ),
  }),
});
