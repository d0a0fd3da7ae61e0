import { fail, pass } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { quoted } from '../../email-dns/quoted.ts';
import { defineRule, owasp } from '../define.ts';
import { HEADER_STEPS, hostOf, setHeader } from './fixes.ts';

const LEAST_MAX_AGE = 15_552_000;
const STRONG_CIPHERS = 'ECDHE+AESGCM:ECDHE+CHACHA20';
const ABOUT = { link: owasp('Transport_Layer_Security'), benchmarks: [], asset: 'site' };

export const oldProtocol = defineRule({
  ...ABOUT,
  code: 'web-tls-old-protocol',
  priority: 2,
  title: 'Turn off TLS 1.0 and 1.1',
  description: 'Checks that the server refuses handshakes in TLS 1.0 and TLS 1.1.',
  why: 'They rest on SHA-1 and on cipher modes with known attacks, and card-payment rules forbid them.',
  steps: [
    'Set the least TLS version to 1.2 on the server, load balancer or CDN that holds the certificate.',
    'In nginx, change it in the default server of the port too: that one decides for every site.',
  ],
  guide: 'Current browsers no longer use them. Very old devices and integrations may.',
  needs: ['oldProtocols'],
  judge: ({ oldProtocols }) => {
    if (!oldProtocols) return null;
    return oldProtocols.length > 0
      ? fail(`The server accepts ${inWords(oldProtocols)}.`, 'public')
      : pass('The server refuses TLS 1.0 and TLS 1.1.');
  },
  fix: () => ({
    nginx: 'ssl_protocols TLSv1.2 TLSv1.3;',
    apache: 'SSLProtocol -all +TLSv1.2 +TLSv1.3',
    caddy: script('tls {', '    protocols tls1.2 tls1.3', '}'),
  }),
});

export const weakCipher = defineRule({
  ...ABOUT,
  code: 'web-tls-weak-cipher',
  priority: 2,
  title: 'Turn off weak cipher suites',
  description: 'Checks that the server refuses NULL, export, anonymous, RC4, DES and 3DES suites.',
  why: 'Traffic under them can be decrypted, or is not encrypted or authenticated at all.',
  steps: [
    'Allow only ECDHE suites with AES-GCM or ChaCha20, or choose a current security policy at your load balancer or CDN.',
    'Reload the server, then verify the fix.',
  ],
  guide: 'Every current browser has these suites. Check any old devices that call the site.',
  needs: ['weakCiphers'],
  judge: ({ weakCiphers }) => {
    if (!weakCiphers) return null;
    return weakCiphers.length > 0
      ? fail(`The server accepts ${inWords(weakCiphers)} cipher suites.`, 'public')
      : pass('The server refuses every weak cipher suite that was offered.');
  },
  fix: () => ({
    nginx: `ssl_ciphers ${STRONG_CIPHERS};`,
    apache: `SSLCipherSuite ${STRONG_CIPHERS}`,
    caddy: script(
      'tls {',
      '    ciphers TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256 TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256',
      '}',
    ),
  }),
});

export const httpsRedirect = defineRule({
  ...ABOUT,
  code: 'web-https-redirect',
  priority: 2,
  title: 'Redirect HTTP to HTTPS',
  description: 'Checks that a visit over HTTP ends at HTTPS, and that no hop goes back to HTTP.',
  why: 'People who follow an old link stay on a connection that others can read and change.',
  steps: [
    'Make sure that the whole site works over HTTPS.',
    'Answer every request on port 80 with a permanent redirect to the same path on HTTPS.',
  ],
  guide:
    'Behind a load balancer or CDN that speaks HTTP to your server, redirect there instead, or visitors will go round in a loop.',
  needs: ['httpRoute'],
  judge: ({ httpRoute }) => {
    if (!httpRoute) return null;
    const firstSecure = httpRoute.findIndex((origin) => origin.startsWith('https:'));
    if (firstSecure < 0) return fail(`${httpRoute[0]} does not redirect to HTTPS.`, 'public');
    const back = httpRoute.slice(firstSecure).find((origin) => !origin.startsWith('https:'));
    return back
      ? fail(`A redirect leads from HTTPS back to ${back}.`, 'public')
      : pass(`${httpRoute[0]} redirects to ${httpRoute.at(-1)}.`);
  },
  fix: ({ name, facts: { httpsPort } }) => {
    const origin = `https://${hostOf(name)}${httpsPort && httpsPort !== 443 ? `:${httpsPort}` : ''}`;
    return {
      nginx: script('if ($scheme = http) {', `    return 301 ${origin}$request_uri;`, '}'),
      apache: script(
        '# In the VirtualHost for plain HTTP only.',
        `Redirect permanent / ${origin}/`,
      ),
      caddy: script('@plain protocol http', `redir @plain ${origin}{uri} permanent`),
    };
  },
});

/** Null where a browser would ignore the header: RFC 6797 allows each directive once. */
export function maxAgeOf(header: string): number | null {
  const directives = header.split(';').flatMap((each) => each.trim().toLowerCase() || []);
  const names = new Set(directives.map((each) => each.split('=')[0]?.trim()));
  const age = directives.map((each) => /^max-age\s*=\s*("?)(\d+)\1$/.exec(each)).find(Boolean);
  return age && names.size === directives.length ? Number(age[2]) : null;
}

export const hsts = defineRule({
  ...ABOUT,
  code: 'web-hsts',
  priority: 2,
  title: 'Keep browsers on HTTPS with HSTS',
  description: 'Checks for a valid Strict-Transport-Security header that lasts 180 days or more.',
  why: 'Without it, a visit can begin over HTTP, where someone on the network can keep it from ever reaching HTTPS.',
  steps: HEADER_STEPS,
  guide:
    'Browsers will refuse HTTP and certificate errors on this host until the time runs out. Try max-age=300 first.',
  link: owasp('HTTP_Strict_Transport_Security'),
  needs: ['hsts'],
  judge: ({ hsts: sent }) => {
    if (!sent) return null;
    if (sent.header === null) return fail('There is no Strict-Transport-Security header.');
    const maxAge = maxAgeOf(sent.header);
    if (maxAge === null) return fail(`Browsers ignore the invalid header ${quoted(sent.header)}.`);
    return maxAge < LEAST_MAX_AGE
      ? fail(`max-age is ${maxAge} seconds, and should be at least ${LEAST_MAX_AGE}.`)
      : pass(`HSTS is on, with a max-age of ${maxAge} seconds.`);
  },
  fix: () => setHeader('Strict-Transport-Security', 'max-age=31536000'),
});
