import { z } from 'zod';
import { download, id } from './fields.ts';
import { defineRoute } from './route.ts';

export const LARGEST_IMAGE_MB = 2;

const upload = z.object({
  content: z
    .base64('Send the file in base64.')
    .nullable()
    .describe(`A PNG, JPEG or WebP of at most ${LARGEST_IMAGE_MB} MB; null removes the image.`),
});

const uploaded = z.object({ imageId: id.nullable() });

export const setAvatar = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/avatar',
  summary: "Set or remove the user's picture",
  access: 'user',
  notInSample: true,
  input: upload,
  output: uploaded,
});

export const setCompanyLogo = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/logo',
  summary: "Set or remove the company's logo",
  access: ['ADMIN'],
  anyPlan: true,
  ownCompanyOnly: true,
  input: upload,
  output: uploaded,
});

export const getImage = defineRoute({
  method: 'GET',
  path: '/api/v1/images/:id',
  summary: 'A logo or picture from a company that the user can enter. An id never changes content',
  access: 'user',
  kind: 'file',
  input: z.object({ id }),
  output: download,
});
