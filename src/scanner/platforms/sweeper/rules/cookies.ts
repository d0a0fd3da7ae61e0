import { sortedSet } from '../../../engine/order.ts';
import { fail, type Judgement, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { quoted } from '../../email-dns/quoted.ts';
import { defineRule, mdn } from '../define.ts';
import type { Cookie, SiteFacts } from '../facts.ts';
import type { Fix } from './fixes.ts';

const SESSION = /sess|(^|[^a-z])s?sid$|auth(?!or)|token|jwt|login|logged_in|remember/i;
/** Scripts have to read these. */
const CSRF = /csrf|xsrf|antiforgery|verificationtoken/i;
/** A name that is the site's to choose goes into a snippet only if it cannot be taken for syntax. */
const PLAIN_NAME = /^[\w.-]+$/;

const ABOUT = {
  benchmarks: [],
  asset: 'site',
  link: mdn('HTTP/Guides/Cookies'),
  steps: [
    'Set the attribute in the cookie or session settings of the application.',
    'If you cannot change the application, have the web server in front of it add the attribute.',
  ],
};

function isSession({ name }: Cookie): boolean {
  return SESSION.test(name) && !CSRF.test(name);
}

function judged(faulty: Cookie[], fault: string, otherwise: string): Judgement {
  const names = sortedSet(faulty.map(({ name }) => quoted(name)));
  return names.length > 0 ? fail(`${fault}: ${inWords(names)}.`) : pass(otherwise);
}

/** nginx heeds only the first line that matches a cookie, so all three rules give the same lines. */
function addAttribute(attribute: string, isForAll: boolean) {
  return ({ facts: { cookies = [] } }: StoredAsset<Pick<SiteFacts, 'cookies'>>): Fix => {
    const sessions = sortedSet(cookies.filter(isSession).map(({ name }) => name)).filter((name) =>
      PLAIN_NAME.test(name),
    );
    const nginx = script(
      ...sessions.map((name) => `proxy_cookie_flags ${name} secure httponly samesite=lax;`),
      'proxy_cookie_flags ~ secure;',
    );
    if (!isForAll && sessions.length === 0) return { nginx };
    const pattern = isForAll ? '^(.+)$' : `^((?:${sessions.join('|')})=.*)$`;
    const edit = `Set-Cookie "${pattern}" "$1; ${attribute}"`;
    return {
      nginx,
      apache: script(`Header edit ${edit}`, `Header always edit ${edit}`),
      caddy: `header >${edit}`,
    };
  };
}

export const secure = defineRule({
  ...ABOUT,
  code: 'web-cookie-secure',
  priority: 2,
  title: 'Mark cookies Secure',
  description: 'Checks that every cookie set over HTTPS has the Secure attribute.',
  why: 'Without it the browser also sends the cookie over plain HTTP, where it can be stolen.',
  guide: 'Any part of the site that is still served over HTTP will stop getting the cookie.',
  needs: ['cookies', 'httpsPort'],
  judge: ({ cookies, httpsPort }) =>
    httpsPort === null
      ? null
      : judged(
          cookies.filter(({ isOverHttps, isSecure }) => isOverHttps && !isSecure),
          'Set without Secure',
          'The home page sets no cookie without Secure.',
        ),
  fix: addAttribute('Secure', true),
});

export const httpOnly = defineRule({
  ...ABOUT,
  code: 'web-cookie-httponly',
  priority: 2,
  title: 'Hide session cookies from scripts',
  description: 'Checks that cookies named like a session have HttpOnly. CSRF tokens are excepted.',
  why: 'One injected script can otherwise copy a visitor’s session.',
  guide: 'Your own scripts will not be able to read the cookie either.',
  needs: ['cookies'],
  judge: ({ cookies }) =>
    judged(
      cookies.filter((cookie) => isSession(cookie) && !cookie.isHttpOnly),
      'Set without HttpOnly',
      'The home page sets no session cookie without HttpOnly.',
    ),
  fix: addAttribute('HttpOnly', false),
});

export const sameSite = defineRule({
  ...ABOUT,
  code: 'web-cookie-samesite',
  priority: 3,
  title: 'Give cookies a valid SameSite',
  description:
    'Checks for a session cookie with no SameSite, and for SameSite=None without Secure.',
  why: 'Some browsers send such a cookie with requests that another site forges; others drop it.',
  guide:
    'Lax suits most sites. A cookie that is needed in a frame on another site, or when a sign-in posts back, takes None with Secure.',
  needs: ['cookies'],
  judge: ({ cookies }) =>
    judged(
      cookies.filter((cookie) =>
        cookie.sameSite === 'none' ? !cookie.isSecure : !cookie.sameSite && isSession(cookie),
      ),
      'Set with no SameSite, or with None but not Secure',
      'The home page sets no cookie with a missing or invalid SameSite that needs one.',
    ),
  fix: addAttribute('SameSite=Lax', false),
});
