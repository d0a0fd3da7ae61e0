import { z } from 'zod';
import { count, done, id, requiredText } from './fields.ts';
import { defineRoute } from './route.ts';

export const entityName = z.object({ id, name: z.string() });

const entity = entityName.extend({ assets: count });

export type Entity = z.infer<typeof entity>;

const name = requiredText('Entity name is required!', 80);

export const listEntities = defineRoute({
  method: 'GET',
  path: '/api/v1/entities',
  summary: 'The groups that assets are assigned to, such as a team, product or subsidiary',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({ data: z.array(entity) }),
});

export const listAssetEntities = defineRoute({
  method: 'GET',
  path: '/api/v1/entities/:id',
  summary: 'The entities of the asset with this id',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: z.object({ data: z.array(entityName) }),
});

export const getEntity = defineRoute({
  method: 'GET',
  path: '/api/v1/entity/:id',
  summary: 'One entity',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: entity,
});

export const createEntity = defineRoute({
  method: 'POST',
  path: '/api/v1/entity',
  summary: 'Create an entity',
  access: ['ADMIN'],
  input: z.object({ name }),
  output: entity,
});

export const renameEntity = defineRoute({
  method: 'PUT',
  path: '/api/v1/entity',
  summary: 'Rename an entity',
  access: ['ADMIN'],
  input: z.object({ id, name }),
  output: entity,
});

export const deleteEntity = defineRoute({
  method: 'DELETE',
  path: '/api/v1/entity/:id',
  summary: 'Delete an entity; its assets stay',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: done,
});
