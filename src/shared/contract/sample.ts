import { z } from 'zod';
import { signedIn } from './member.ts';
import { done, id } from './fields.ts';
import { defineRoute } from './route.ts';

export const visitSample = defineRoute({
  method: 'POST',
  path: '/api/v1/sample/visit',
  summary: 'Open the sample company as a guest, on a server that only this computer can reach',
  access: 'public',
  session: 'opens',
  throttled: true,
  input: z.object({}),
  output: signedIn,
});

export const loadSample = defineRoute({
  method: 'POST',
  path: '/api/v1/sample',
  summary: "Load the user's own copy of the sample company, unless they have one",
  access: ['ADMIN'],
  ownCompanyOnly: true,
  input: z.object({}),
  output: z.object({ id, name: z.string() }),
});

export const removeSample = defineRoute({
  method: 'DELETE',
  path: '/api/v1/sample',
  summary: "Remove the user's sample company; a guest's session ends with it",
  access: 'user',
  input: z.object({}),
  output: done,
});
