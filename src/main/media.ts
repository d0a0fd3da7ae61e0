import { ERROR_STATUSES } from '../shared/contract/errors.ts';
import { download } from '../shared/contract/fields.ts';
import { ROUTES } from '../shared/contract/routes.ts';
import type { Send } from './send.ts';

const MEDIA = ROUTES.filter(({ isMedia }) => isMedia).map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replace(/:(\w+)/g, '(?<$1>\\w[\\w-]*)')}$`),
}));

/** A `<video>` cannot use the bridge, so the contract's media routes answer at the window's address. */
export async function answerMedia(send: Send, { url, headers }: Request): Promise<Response> {
  const { pathname, searchParams } = new URL(url);
  const media = MEDIA.find(({ pattern }) => pattern.test(pathname));
  if (!media) return new Response(null, { status: ERROR_STATUSES.NOT_FOUND });
  const input = { ...Object.fromEntries(searchParams), ...media.pattern.exec(pathname)?.groups };
  const range = headers.get('range');
  const outcome = await send(media.route, input, { headers: range === null ? {} : { range } });
  if (!outcome.ok) return new Response(null, { status: ERROR_STATUSES.NOT_FOUND });
  const { content, contentType, contentRange } = download.parse(outcome.value);
  return new Response(content, {
    status: contentRange === undefined ? 200 : 206,
    headers: {
      ...(contentRange !== undefined && { 'content-range': contentRange }),
      'content-type': contentType,
      'content-security-policy': 'sandbox',
      'x-content-type-options': 'nosniff',
    },
  });
}
