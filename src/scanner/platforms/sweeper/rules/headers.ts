import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { quoted } from '../../email-dns/quoted.ts';
import { limitsFraming, scriptLoophole } from '../csp.ts';
import { defineRule, mdn, owasp } from '../define.ts';
import { HEADER_STEPS, setHeader } from './fixes.ts';

const ABOUT = { benchmarks: [], asset: 'site', steps: HEADER_STEPS };
const STARTING_POLICY = "script-src 'self'; object-src 'none'; base-uri 'self'";
const CSP = {
  ...ABOUT,
  link: owasp('Content_Security_Policy'),
  guide:
    'A policy blocks every script that it does not allow, inline ones included. Send it as Content-Security-Policy-Report-Only first, and add what the browser’s console reports.',
  fix: () => setHeader('Content-Security-Policy', STARTING_POLICY),
};

const LEAKY_REFERRERS = ['unsafe-url', 'no-referrer-when-downgrade'];
const REFERRER_POLICIES = [
  LEAKY_REFERRERS,
  ['no-referrer', 'same-origin', 'origin', 'strict-origin'],
  ['origin-when-cross-origin', 'strict-origin-when-cross-origin'],
].flat();

const HEAD_UNREAD: Judgement = unknown(
  new Unread({
    cause: 'unreachable',
    permission: 'GET /',
    message: 'The home page broke off, or was too long, before the end of its head.',
    cure: 'Scan again, or send the policy in a header.',
  }),
);

export const cspMissing = defineRule({
  ...CSP,
  code: 'web-csp-missing',
  priority: 3,
  title: 'Set a Content Security Policy',
  description: 'Checks that the home page has an enforced policy, in a header or a meta tag.',
  why: 'A policy keeps a script that someone slips into a page from running.',
  needs: ['page'],
  judge: ({ page: { isHtml, headerPolicies, metaPolicies } }) => {
    if (!isHtml) return null;
    if (headerPolicies.length > 0) return pass('A policy is enforced by a header.');
    if (!metaPolicies) return HEAD_UNREAD;
    return metaPolicies.length > 0
      ? pass('A policy is enforced by a meta tag.')
      : fail('The home page has no enforced policy. One that only reports does not count.');
  },
});

export const cspUnsafe = defineRule({
  ...CSP,
  code: 'web-csp-unsafe',
  priority: 3,
  title: 'Make the Content Security Policy restrict scripts',
  description:
    'Checks that one of the home page’s policies stops inline scripts and scripts from anywhere.',
  why: 'A policy that allows any script gives no protection against one that is injected.',
  needs: ['page'],
  judge: ({ page: { isHtml, headerPolicies, metaPolicies } }) => {
    if (!isHtml) return null;
    const loopholes = [...headerPolicies, ...(metaPolicies ?? [])].map(scriptLoophole);
    if (loopholes.includes(null)) return pass('A policy restricts where scripts come from.');
    if (!metaPolicies) return HEAD_UNREAD;
    if (loopholes.length === 0) return null;
    return fail(`The policy ${inWords([...new Set(loopholes.filter((each) => each !== null))])}.`);
  },
});

export const clickjacking = defineRule({
  ...ABOUT,
  code: 'web-clickjacking',
  priority: 3,
  title: 'Stop other sites from framing your pages',
  description:
    'Checks for a restrictive frame-ancestors in a header, or X-Frame-Options DENY or SAMEORIGIN.',
  why: 'Another site can lay your page invisibly over its own, and trick a signed-in visitor into clicking on it.',
  guide:
    'If partners embed your pages, list them in the policy’s frame-ancestors instead. Where that directive is present, browsers ignore X-Frame-Options.',
  link: owasp('Clickjacking_Defense'),
  needs: ['page'],
  judge: ({ page: { isHtml, headerPolicies, frameOptions } }) => {
    if (!isHtml) return null;
    const limits = headerPolicies.map(limitsFraming);
    if (limits.includes(true)) return pass('frame-ancestors limits who may frame the page.');
    if (limits.includes(false)) return fail('frame-ancestors lets any site frame the page.');
    const option = frameOptions.find((each) => each === 'DENY' || each === 'SAMEORIGIN');
    return option
      ? pass(`X-Frame-Options is ${option}.`)
      : fail('No header has frame-ancestors, or X-Frame-Options DENY or SAMEORIGIN.');
  },
  fix: () => setHeader('X-Frame-Options', 'SAMEORIGIN'),
});

export const nosniff = defineRule({
  ...ABOUT,
  code: 'web-nosniff',
  priority: 3,
  title: 'Stop browsers from guessing content types',
  description: 'Checks that X-Content-Type-Options is nosniff.',
  why: 'A browser that guesses may run an uploaded file as a script.',
  guide: 'Scripts and style sheets that are served with a wrong Content-Type will stop loading.',
  link: mdn('HTTP/Reference/Headers/X-Content-Type-Options'),
  needs: ['page'],
  judge: ({ page: { contentTypeOptions: value } }) => {
    if (value === 'nosniff') return pass('X-Content-Type-Options is nosniff.');
    return fail(`X-Content-Type-Options is ${value === null ? 'not set' : quoted(value)}.`);
  },
  fix: () => setHeader('X-Content-Type-Options', 'nosniff'),
});

export const referrerPolicy = defineRule({
  ...ABOUT,
  code: 'web-referrer-policy',
  priority: 3,
  title: 'Keep page addresses from leaking to other sites',
  description: 'Checks that the referrer policy is not unsafe-url or no-referrer-when-downgrade.',
  why: 'Every site that you link to or load from learns the whole address, with any token in it.',
  guide:
    'Other sites’ analytics will see your domain, but not the page. A meta tag named referrer overrides the header.',
  link: mdn('HTTP/Reference/Headers/Referrer-Policy'),
  needs: ['page'],
  judge: ({ page }) => {
    const policy = page.referrerPolicies.findLast((each) => REFERRER_POLICIES.includes(each));
    if (!policy) return pass('No referrer policy is set, so browsers use their safe default.');
    return (LEAKY_REFERRERS.includes(policy) ? fail : pass)(`The referrer policy is ${policy}.`);
  },
  fix: () => setHeader('Referrer-Policy', 'strict-origin-when-cross-origin'),
});

export const corsCredentials = defineRule({
  ...ABOUT,
  code: 'web-cors-credentials',
  priority: 1,
  title: 'Stop other sites from reading signed-in pages',
  description: 'Checks that a foreign Origin is not echoed back with credentials allowed.',
  why: 'Any site that a signed-in user visits can read your pages as that user.',
  steps: [
    'Find where the application or server copies the Origin header into Access-Control-Allow-Origin.',
    'Compare it with a fixed list of your own origins instead, and send no such header for others.',
  ],
  guide:
    'The snippets stop every signed-in request from another origin. If your own front end makes them, fix the list instead.',
  link: mdn('HTTP/Guides/CORS'),
  needs: ['sharesWithAnyOrigin'],
  judge: ({ sharesWithAnyOrigin }) =>
    sharesWithAnyOrigin
      ? fail('The site allowed a made-up origin to read it with credentials.', 'public')
      : pass('The site did not allow a made-up origin to read it with credentials.'),
  fix: () => {
    const name = 'Access-Control-Allow-Credentials';
    return {
      nginx: script(
        `# Also remove any add_header ${name}.`,
        `proxy_hide_header ${name};`,
        `fastcgi_hide_header ${name};`,
      ),
      apache: script(`Header unset ${name}`, `Header always unset ${name}`),
      caddy: `header -${name}`,
    };
  },
});
