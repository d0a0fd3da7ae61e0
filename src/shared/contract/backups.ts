import { z } from 'zod';
import { done, download, uploadedContent } from './fields.ts';
import { defineRoute } from './route.ts';

export const MOST_PASSPHRASE_LENGTH = 256;

export const newPassphrase = z
  .string()
  .min(12, 'The passphrase needs at least 12 characters.')
  .max(MOST_PASSPHRASE_LENGTH)
  .regex(/^.*$/, 'The passphrase must be one line.');

export const downloadBackup = defineRoute({
  method: 'POST',
  path: '/api/v1/operator/backup',
  summary: 'Everything on this server, in one file under a passphrase',
  access: 'operator',
  kind: 'file',
  throttled: true,
  input: z.object({ passphrase: newPassphrase }),
  output: download,
});

export const uploadBackup = defineRoute({
  method: 'POST',
  path: '/api/v1/operator/restore',
  summary:
    'Replace everything on this server. The body is the passphrase, a line break, then the backup',
  access: 'operator',
  kind: 'upload',
  mostMegabytes: 4096,
  throttled: true,
  input: z.object({ content: uploadedContent }),
  output: done,
});
