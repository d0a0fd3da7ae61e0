import { z } from 'zod';
import { defineRoute } from './route.ts';

const PORT = 'Enter a port from 1024 to 65535.';

export const colleaguePort = z.number(PORT).int(PORT).min(1024, PORT).max(65_535, PORT);

const colleagueAccess = z.object({
  isAvailable: z.boolean().describe('False on a server that others can already reach.'),
  isOn: z.boolean(),
  port: z.number(),
  url: z.string().nullable(),
  fingerprint: z.string().nullable().describe("SHA-256 of this computer's own certificate."),
  problem: z.string().nullable().describe('Why it is on but not reachable.'),
});

export type ColleagueAccess = z.infer<typeof colleagueAccess>;

export const getColleagueAccess = defineRoute({
  method: 'GET',
  path: '/api/v1/operator/colleagues',
  summary: 'Whether colleagues can reach this computer, for training and policies',
  access: 'operator',
  input: z.object({}),
  output: colleagueAccess,
});

export const setColleagueAccess = defineRoute({
  method: 'PUT',
  path: '/api/v1/operator/colleagues',
  summary: 'Open or close an HTTPS port for training and policies',
  access: 'operator',
  input: z.object({ isOn: z.boolean(), port: colleaguePort.optional() }),
  output: colleagueAccess,
});
