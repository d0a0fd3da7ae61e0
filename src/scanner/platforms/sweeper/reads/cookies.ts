import { sortBy } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import type { Cookie } from '../facts.ts';
import { isHttps, type Reply, type Visit } from '../net/http.ts';
import type { Site } from '../net/site.ts';
import { landingOf } from './page.ts';

const MOST_NAME_LENGTH = 80;

function pairOf(text: string): [string, string] {
  const [name = '', ...rest] = text.split('=');
  return [name.trim().toLowerCase(), rest.join('=').trim().toLowerCase()];
}

function isDeletion(attributes: Map<string, string>): boolean {
  const maxAge = attributes.get('max-age') ?? '';
  if (/^-?\d+$/.test(maxAge)) return Number(maxAge) <= 0;
  return Date.parse(attributes.get('expires') ?? '') < Date.now();
}

function cookiesIn({ url, headers }: Reply): Cookie[] {
  return (headers['set-cookie'] ?? []).flatMap((header) => {
    const [pair = '', ...rest] = header.split(';');
    const attributes = new Map(rest.map(pairOf));
    if (isDeletion(attributes)) return [];
    // With no equals sign, all of it is the value.
    const name = pair.slice(0, Math.max(0, pair.indexOf('='))).trim();
    const sameSite = attributes.get('samesite');
    return {
      name: name.slice(0, MOST_NAME_LENGTH) || '(unnamed)',
      isOverHttps: isHttps(url),
      isSecure: attributes.has('secure'),
      isHttpOnly: attributes.has('httponly'),
      sameSite: (['strict', 'lax', 'none'] as const).find((each) => each === sameSite) ?? null,
    };
  });
}

/** From every hop of the visits over HTTPS and over plain HTTP. */
export function readCookies({ http }: Site, home: Visit): Cookie[] {
  landingOf(home);
  const hops = [...home.hops, ...(http && !(http instanceof ReadError) ? http.hops : [])];
  const distinct = new Map(hops.flatMap(cookiesIn).map((each) => [JSON.stringify(each), each]));
  return sortBy([...distinct], ([key]) => key).map(([, cookie]) => cookie);
}
