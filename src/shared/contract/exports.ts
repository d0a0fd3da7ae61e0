import { z } from 'zod';
import { AREA_NAMES } from '../domain/area.ts';
import { EXPORT_FORMATS } from '../export/model.ts';
import { commaList, download, id, platformCode } from './fields.ts';
import { defineRoute } from './route.ts';

export const exportFindings = defineRoute({
  method: 'GET',
  path: '/api/v1/findings/export',
  summary: "Download the company's findings, or those of some accounts, for another tool",
  access: ['ADMIN'],
  kind: 'file',
  input: z.object({
    format: z.enum(EXPORT_FORMATS),
    area: z.enum(AREA_NAMES).optional().describe('Only what this page of the app lists.'),
    platforms: commaList(platformCode).optional(),
    integrationIds: commaList(id).optional(),
    exceptIntegrationIds: commaList(id).optional(),
  }),
  output: download,
});
