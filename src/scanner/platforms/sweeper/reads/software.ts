import { sortedSet } from '../../../engine/order.ts';
import { PRODUCTS } from '../end-of-life.ts';
import type { Software } from '../facts.ts';
import { admitted, type Visit } from '../net/http.ts';
import { failure } from '../net/wire.ts';
import { metaContents, tagsOf } from './markup.ts';
import { landingOf } from './page.ts';

const MOST_LENGTH = 200;

export function readBanners({ hops, last, error }: Visit): string[] {
  if (error) throw error;
  admitted(last);
  return sortedSet(
    hops.flatMap(({ headers }) =>
      ['Server', 'X-Powered-By'].flatMap((name) =>
        (headers[name.toLowerCase()] ?? []).map((value) =>
          `${name}: ${value}`.slice(0, MOST_LENGTH),
        ),
      ),
    ),
  );
}

export function readSoftware(home: Visit, banners: string[]): Software[] {
  if (landingOf(home).ending === 'broken') throw failure('GET /', 'the body broke off');
  const tags = tagsOf(home.last);
  const signs = [
    ...banners,
    ...(home.last.headers['x-generator'] ?? []),
    ...metaContents(tags, 'name', 'generator'),
    ...tags.flatMap(({ name, attributes }) => (name === 'script' && attributes.src) || []),
  ].map((sign) => sign.slice(0, MOST_LENGTH));
  return Object.entries(PRODUCTS).flatMap(([product, { sign }]) =>
    sortedSet(signs.flatMap((text) => sign.exec(text)?.[1] ?? [])).map((version) => ({
      product,
      version,
    })),
  );
}
