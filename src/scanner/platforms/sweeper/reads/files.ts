import { randomUUID } from 'node:crypto';
import { get, isRefusal, type Reply, type Visit, working } from '../net/http.ts';
import { rootOf, type Site } from '../net/site.ts';
import { failure } from '../net/wire.ts';
import { landingOf } from './page.ts';

const FIRST_BYTES = { mostBytes: 8192 };

/** Paths, each with a test of whether a body is of the format that the path promises. */
export type Signs = Record<string, (body: string) => boolean>;

function matching(pattern: RegExp): (body: string) => boolean {
  return (body) => pattern.test(body);
}

/** For formats that a web page could quote. */
function textMatching(pattern: RegExp): (body: string) => boolean {
  return (body) => !/^(\xef\xbb\xbf)?\s*</.test(body) && pattern.test(body);
}

const isEnv = textMatching(/^(export )?[A-Z][A-Z\d_]+ ?=/m);
const isDump = textMatching(/^(-- (MySQL|MariaDB|PostgreSQL).* dump|CREATE TABLE |INSERT INTO )/im);
const isPhpSource = matching(/^\s*<\?php[^]*(passw|secret|DB_)/i);
const isPhpInfo = matching(/<title>(PHP [\w.+~-]+ - )?phpinfo\(\)<\/title>/i);
const isListing = matching(
  /<title>(Index of|Directory listing for) \/|\[To Parent Directory\]<\/a>/i,
);

export const GIT_FILES: Signs = {
  '/.git/HEAD': matching(/^(ref: refs\/\S+|[\da-f]{40}|[\da-f]{64})\s*$/),
};

export const SECRET_FILES: Signs = {
  '/.env': isEnv,
  '/.env.local': isEnv,
  '/.env.production': isEnv,
  '/wp-config.php.bak': isPhpSource,
  '/config.php.bak': isPhpSource,
  '/web.config.bak': matching(/^(\xef\xbb\xbf)?\s*(<\?xml[^]*)?<configuration[\s>]/),
  '/backup.sql': isDump,
  '/database.sql': isDump,
  '/dump.sql': isDump,
  '/db.sqlite3': (body) => body.startsWith('SQLite format 3\0'),
};

export const DEBUG_PAGES: Signs = {
  '/': isListing,
  '/backup/': isListing,
  '/files/': isListing,
  '/uploads/': isListing,
  '/phpinfo.php': isPhpInfo,
  '/info.php': isPhpInfo,
  '/server-status': matching(/<h1>Apache Server Status for|^Active connections: \d+\s+server acc/),
  '/actuator/env': matching(/^\s*\{[^]*"(activeProfiles|propertySources)"\s*:/),
};

async function readPath(site: Site, path: string): Promise<Reply> {
  return get(site.wire, new URL(path, rootOf(site)), FIRST_BYTES);
}

/** What the site says of a path that cannot exist. */
export async function readMissingPage(site: Site): Promise<Reply> {
  return working(await readPath(site, `/parapet-${randomUUID()}`));
}

function isServed({ status }: Reply): boolean {
  return status === 200 || status === 206;
}

/** The paths that give their format, where a path that cannot exist does not. */
export async function readExposed(
  site: Site,
  signs: Signs,
  missing: Reply,
  home: Visit,
): Promise<string[]> {
  const outcomes = await Promise.allSettled(
    Object.entries(signs).map(async ([path, isOfFormat]) => {
      const reply = working(await readPath(site, path));
      if (!isServed(reply)) return [];
      if (isOfFormat(reply.body)) return isOfFormat(missing.body) ? [] : [path];
      if (reply.ending === 'broken') throw failure(`GET ${reply.url.href}`, 'the body broke off');
      return [];
    }),
  );
  const found = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value : []));
  const failed = outcomes.find((outcome) => outcome.status === 'rejected');
  // One exposed file is a failure, whatever the others would have shown.
  if (found.length > 0) return found;
  if (failed) throw failed.reason;
  // A site that turns every path away, the home page too, has shown none of its files.
  if (missing.redirect || isRefusal(missing)) landingOf(home);
  return [];
}
