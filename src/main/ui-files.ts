import { readdir, readFile } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { partOf } from '../shared/byte-range.ts';
import { CONTENT_SECURITY_POLICY } from '../shared/content-security-policy.ts';
import { isUiUrl } from './addresses.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.ico': 'image/x-icon',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mp4': 'video/mp4',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.vtt': 'text/vtt; charset=utf-8',
  '.webm': 'video/webm',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

/** Serves the built renderer. A URL is only ever looked up in a list, never made into a path. */
export async function serveUiFiles(
  root: string,
  answerApi?: (request: Request) => Promise<Response>,
): Promise<(request: Request) => Promise<Response>> {
  const files = await listFiles(root);
  return async (request) => {
    const { method, url, headers } = request;
    if (method !== 'GET' || !isUiUrl(url)) return new Response(null, { status: 404 });
    const { pathname } = new URL(url);
    if (answerApi && pathname.startsWith('/api/')) return answerApi(request);
    // Any other path is one of the app's own routes, unless it could only have meant a file.
    const isRoute = !/^\/(assets|api)\//.test(pathname);
    const file = files.get(pathname) ?? (isRoute ? files.get('/index.html') : undefined);
    if (file === undefined) return new Response(null, { status: 404 });
    const content = await readFile(file);
    // A video can be sought only where ranges are answered.
    const part = partOf(content, headers.get('range'));
    return new Response(part?.content ?? content, {
      status: part ? 206 : 200,
      headers: {
        ...(part && { 'content-range': part.contentRange }),
        'content-type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        'content-security-policy': CONTENT_SECURITY_POLICY,
        'x-content-type-options': 'nosniff',
      },
    });
  };
}

async function listFiles(root: string): Promise<Map<string, string>> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  return new Map(
    entries
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [encodeURI(`/${relative(root, file).replaceAll(sep, '/')}`), file]),
  );
}
