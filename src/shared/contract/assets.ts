import { z } from 'zod';
import { CRITICALITIES } from '../domain/criticality.ts';
import { gapSchema } from '../domain/verdict.ts';
import { entityName } from './entities.ts';
import { count, download, id, page, platformCode, text, time } from './fields.ts';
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
  integrationResources: z
    .array(z.object({ integration_id: id, resource_id: z.string() }))
    .describe('The connection that it is read through, and its id there.'),
  platform: platformCode,
  type: z.string(),
  resource_type_name: z.string(),
  resource_type_description: z.string(),
  region: z.string().nullable(),
  ct: time.describe("The provider's creation time, or else when Parapet first saw it."),
  isCreationKnown: z.boolean(),
  entities: z.array(entityName),
  owner: z.string().nullable(),
  criticality: z.enum(CRITICALITIES).nullable(),
  detailed_value: z
    .looseObject({ Ports: z.array(z.string()).optional() })
    .describe('The facts that were read, and the ports open to the internet.'),
});

export type Asset = z.infer<typeof asset>;

const assetFilter = z.object({
  platform: platformCode.optional(),
  integrationId: id.optional(),
  type: text(100).optional(),
  region: text(100).optional(),
  entityId: id.optional(),
  search: page.search.describe('In the name or resource id.'),
});

export type AssetFilter = z.infer<typeof assetFilter>;

export const listAssets = defineRoute({
  method: 'GET',
  path: '/api/v1/assets',
  summary: 'Assets, by name',
  access: ['ADMIN'],
  input: z.object({ companyId: id.optional(), ...page, ...assetFilter.shape }),
  output: z.object({ data: z.array(asset), total: count, nextCursor: z.string().nullable() }),
});

export const getAssetFacets = defineRoute({
  method: 'GET',
  path: '/api/v1/assets/facets',
  summary: 'How many assets there are of each source, type and region',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z.array(
      asset
        .pick({
          platform: true,
          integration_id: true,
          type: true,
          resource_type_name: true,
          region: true,
        })
        .extend({ assets: count }),
    ),
  }),
});

export const exportAssets = defineRoute({
  method: 'GET',
  path: '/api/v1/assets/export/csv',
  summary: 'Every asset that matches, as CSV',
  access: ['ADMIN'],
  kind: 'file',
  input: assetFilter,
  output: download,
});

export const changeAssets = defineRoute({
  method: 'PUT',
  path: '/api/v1/assets',
  summary: 'Set the entities, owner or criticality of these assets, or of all that match a filter',
  access: ['ADMIN'],
  input: z.object({
    ids: z.array(id).min(1).max(1000).optional(),
    // A misspelt field would otherwise match, and change, every asset.
    filter: z.strictObject(assetFilter.shape).optional(),
    addEntityId: id.optional(),
    removeEntityId: id.optional(),
    owner: text(200).nullable().optional().describe('Null clears it.'),
    criticality: asset.shape.criticality.optional(),
  }),
  output: z.object({ changed: count }),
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
