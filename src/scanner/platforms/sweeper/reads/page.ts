import { sortedSet } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import type { Page, SiteFacts } from '../facts.ts';
import {
  admitted,
  get,
  isHttps,
  isOnHost,
  type Reply,
  type Visit,
  visit,
  working,
} from '../net/http.ts';
import { known, PAGE, rootOf, type Site } from '../net/site.ts';
import { isHtml, metaContents, tagsOf } from './markup.ts';

/** A reserved name, so that no site can have a reason to trust it. */
const FOREIGN_ORIGIN = 'https://parapet-sweeper.invalid';

function leaves(from: URL, to: URL): ReadError {
  const isAnotherSite = to.hostname !== from.hostname && /^https?:$/.test(to.protocol);
  return new ReadError({
    cause: 'unreachable',
    permission: 'GET /',
    message: `${from.origin} redirects to ${to.protocol}//${to.host}, where Sweeper does not follow.`,
    cure: isAnotherSite
      ? `If ${to.host} is yours, scan it as a target of its own.`
      : 'Make the site stay on HTTPS, then scan again.',
  });
}

export async function readHome(site: Site): Promise<Visit> {
  const root = rootOf(site);
  const plain = isHttps(root) ? null : known(site.http);
  return plain ?? visit(site.wire, root, PAGE);
}

/** The page that a visitor ends on. Throws where it was not reached. */
export function landingOf({ last, error }: Visit): Reply {
  if (error) throw error;
  if (last.redirect) throw leaves(last.url, last.redirect);
  return admitted(last);
}

function listed({ headers }: Reply, name: string): string[] {
  return (headers[name] ?? [])
    .flatMap((value) => value.split(','))
    .map((value) => value.trim())
    .filter(Boolean);
}

/** A nonce is new in every reply, and facts must hold still. */
function steady(policy: string): string {
  return policy.replaceAll(/'nonce-[\w+/=-]+'/gi, "'nonce-x'").trim();
}

export function readPage(home: Visit): Page {
  const reply = landingOf(home);
  const tags = tagsOf(reply);
  const head = tags.filter(({ isInHead }) => isInHead);
  const isHeadRead = reply.ending === 'whole' || head.length < tags.length;
  const inMeta = metaContents(head, 'http-equiv', 'content-security-policy').map(steady);
  return {
    isHtml: isHtml(reply),
    headerPolicies: listed(reply, 'content-security-policy').map(steady),
    metaPolicies: isHeadRead || inMeta.length > 0 ? inMeta.filter(Boolean) : null,
    frameOptions: sortedSet(listed(reply, 'x-frame-options').map((each) => each.toUpperCase())),
    contentTypeOptions: listed(reply, 'x-content-type-options')[0]?.toLowerCase() ?? null,
    referrerPolicies: [
      ...listed(reply, 'referrer-policy'),
      ...metaContents(tags, 'name', 'referrer'),
    ].map((each) => each.toLowerCase()),
  };
}

/** A browser heeds the header on a redirect too, and only the first of several. */
export function readHsts({ hops, last }: Visit): SiteFacts['hsts'] {
  const [header] = hops.flatMap((hop) => hop.headers['strict-transport-security'] ?? []);
  if (header === undefined) admitted(last);
  return { header: header ?? null };
}

export function readHttpRoute(site: Site, home: Visit): string[] | null {
  const plain = known(site.http);
  const secure = isHttps(home.hops[0].url) ? home : undefined;
  const seen = plain ?? secure;
  if (!seen) return null;
  const urls = [seen.hops[0].url, ...seen.hops.flatMap(({ redirect }) => redirect ?? [])];
  const route = urls
    .map(({ protocol, host }) => `${protocol}//${host}`)
    .filter((origin, index, all) => origin !== all[index - 1]);
  const firstSecure = urls.findIndex(isHttps);
  if (firstSecure >= 0 && !urls.slice(firstSecure).every(isHttps)) return route;
  if (!plain) return null;
  if (plain.error) throw plain.error;
  const { url, redirect } = plain.last;
  if (redirect && !isHttps(redirect) && !isOnHost(redirect, site.wire.host)) {
    throw leaves(url, redirect);
  }
  if (firstSecure < 0) working(plain.last);
  return route;
}

export async function readCors({ wire }: Site, home: Visit): Promise<boolean> {
  if (home.error) throw home.error;
  const asking = { mostBytes: 0, headers: { origin: FOREIGN_ORIGIN } };
  const reply = await get(wire, home.last.url, asking);
  const { headers } = working(reply);
  const isShared =
    headers['access-control-allow-origin']?.join() === FOREIGN_ORIGIN &&
    headers['access-control-allow-credentials']?.join() === 'true';
  if (!isShared) landingOf(home);
  return isShared;
}
