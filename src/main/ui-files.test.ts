import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { CONTENT_SECURITY_POLICY } from '../shared/content-security-policy.ts';
import { serveUiFiles } from './ui-files.ts';

async function get(url: string, method = 'GET') {
  const folder = tempFolder({
    'outside.txt': 'private',
    'ui/index.html': 'the page',
    'ui/assets/a b.js': 'the script',
  });
  return (await serveUiFiles(join(folder, 'ui')))(new Request(url, { method }));
}

test.each([
  ['app://ui/', 'the page', 'text/html'],
  ['app://ui/cloud-security/open?search=a.b', 'the page', 'text/html'],
  ['app://ui/assets/a%20b.js', 'the script', 'text/javascript'],
  ['app://ui/..%2Foutside.txt', 'the page', 'text/html'],
])('%s is %s, under the content security policy', async (url, text, type) => {
  const response = await get(url);
  expect(await response.text()).toBe(text);
  expect(response.headers.get('content-type')).toContain(type);
  expect(response.headers.get('content-security-policy')).toBe(CONTENT_SECURITY_POLICY);
});

test.each([
  ['GET', 'app://ui/assets/gone.js'],
  ['GET', 'app://ui/assets/..%2F..%2Foutside.txt'],
  ['GET', 'app://ui/api/v1/user/me'],
  ['GET', 'app://other/index.html'],
  ['POST', 'app://ui/'],
])('%s %s is not found', async (method, url) => {
  expect((await get(url, method)).status).toBe(404);
});

test.each([
  ['bytes=4-', 206, 'video', 'bytes 4-8/9'],
  ['bytes=0-2', 206, 'the', 'bytes 0-2/9'],
  ['bytes=50-', 200, 'the video', null],
])('a video is served by the range %s', async (range, status, text, contentRange) => {
  const serve = await serveUiFiles(tempFolder({ 'assets/tour.webm': 'the video' }));
  const response = await serve(new Request('app://ui/assets/tour.webm', { headers: { range } }));
  const answer = [response.status, await response.text(), response.headers.get('content-range')];
  expect(answer).toEqual([status, text, contentRange]);
});
