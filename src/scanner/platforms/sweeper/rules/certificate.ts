import { DAY } from '../../../../shared/domain/time.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, owasp } from '../define.ts';
import { type Fix, hostOf } from './fixes.ts';

const WARNING_DAYS = 14;
const ABOUT = { link: owasp('Transport_Layer_Security'), benchmarks: [], asset: 'site' };

const RENEWAL_STEPS = [
  'Renew the certificate with your host or CDN, or run certbot renew on the server.',
  'Reload the web server, which goes on serving the old one until then.',
  'Find out why it was not renewed by itself, and turn automatic renewal on.',
];

function day(time: string): string {
  return time.slice(0, 10);
}

/** With the files where Certbot puts them. */
function serveCertificate({ name }: { name: string }): Required<Fix> {
  const folder = `/etc/letsencrypt/live/${hostOf(name)}`;
  return {
    nginx: script(
      `ssl_certificate ${folder}/fullchain.pem;`,
      `ssl_certificate_key ${folder}/privkey.pem;`,
    ),
    apache: script(
      'SSLEngine on',
      `SSLCertificateFile ${folder}/fullchain.pem`,
      `SSLCertificateKeyFile ${folder}/privkey.pem`,
    ),
    caddy: script(
      '# With no http:// before the name and no tls line, Caddy gets and renews the certificate.',
      `${hostOf(name)} {`,
      '    # Keep the site’s other directives here.',
      '}',
    ),
  };
}

export const noHttps = defineRule({
  ...ABOUT,
  code: 'web-no-https',
  priority: 1,
  title: 'Serve the site over HTTPS',
  description: 'Checks that a site which answers over HTTP also offers TLS.',
  why: 'Anyone on a visitor’s network can read and change plain HTTP, passwords included.',
  steps: [
    'Turn on HTTPS at your host or CDN, or get a free certificate with Certbot.',
    'Serve the site with that certificate on port 443, and open the port in the firewall.',
  ],
  guide: 'Browsers block scripts that an HTTPS page loads over http://, so change those links too.',
  needs: ['httpsPort'],
  judge: ({ httpsPort }) =>
    httpsPort === null
      ? fail('The site answers over HTTP, and offers no TLS.', 'public')
      : pass(`The site offers TLS on port ${httpsPort}.`),
  fix: (asset) => {
    const fix = serveCertificate(asset);
    return { ...fix, nginx: script('listen 443 ssl;', fix.nginx) };
  },
});

export const expired = defineRule({
  ...ABOUT,
  code: 'web-cert-expired',
  priority: 1,
  title: 'Replace the expired certificate',
  description: 'Checks that the site’s certificate is within its validity dates.',
  why: 'Browsers stop visitors with a warning, and those who click through cannot tell you from an impostor.',
  steps: RENEWAL_STEPS,
  guide: 'Every server and load balancer that answers for the name needs the new certificate.',
  needs: ['certificate'],
  judge: ({ certificate }, { now }) => {
    if (!certificate) return null;
    const { validFrom, validTo } = certificate;
    if (now < Date.parse(validFrom)) {
      return fail(`The certificate is not valid until ${day(validFrom)}.`, 'public');
    }
    return now > Date.parse(validTo)
      ? fail(`The certificate expired on ${day(validTo)}.`, 'public')
      : pass(`The certificate is valid until ${day(validTo)}.`);
  },
  fix: serveCertificate,
});

export const expiring = defineRule({
  ...ABOUT,
  code: 'web-cert-expiring',
  priority: 2,
  title: 'Renew the certificate before it expires',
  description: `Checks for a certificate that ends within ${WARNING_DAYS} days and has under a quarter of its life left.`,
  why: 'Automatic renewal would have replaced it by now. When it ends, browsers will turn visitors away.',
  steps: RENEWAL_STEPS,
  guide: 'Renewing early does no harm: the old certificate stays valid until its own date.',
  needs: ['certificate'],
  judge: ({ certificate }, { now }) => {
    if (!certificate) return null;
    const end = Date.parse(certificate.validTo);
    if (now > end) return null;
    const life = end - Date.parse(certificate.validFrom);
    return end - now <= WARNING_DAYS * DAY && end - now < life / 4
      ? fail(`The certificate expires on ${day(certificate.validTo)}.`)
      : pass(`The certificate lasts until ${day(certificate.validTo)}.`);
  },
  fix: serveCertificate,
});

export const untrusted = defineRule({
  ...ABOUT,
  code: 'web-cert-untrusted',
  priority: 1,
  title: 'Use a certificate that browsers trust',
  description:
    'Checks that the certificate names the host, and has a complete chain to a trusted authority.',
  why: 'Visitors get a warning or an error, and learn to click through the one that an attacker would cause.',
  steps: [
    'Get a certificate for this exact name from a public authority, such as Let’s Encrypt.',
    'Serve the full chain (fullchain.pem), not the site’s certificate alone, and reload the server.',
  ],
  guide:
    'A missing intermediate certificate may go unnoticed in a browser that has it cached. If the site uses your own authority on purpose, give Sweeper that authority’s certificate.',
  needs: ['certificate'],
  judge: ({ certificate }) => {
    if (!certificate) return null;
    return certificate.distrust.length > 0
      ? fail(`The certificate is not trusted: ${inWords(certificate.distrust)}.`, 'public')
      : pass('The certificate names the host, and its chain leads to a trusted authority.');
  },
  fix: serveCertificate,
});

export const weak = defineRule({
  ...ABOUT,
  code: 'web-cert-weak',
  priority: 2,
  title: 'Replace the weak certificate',
  description:
    'Checks the chain for an RSA key below 2048 bits, and for a SHA-1 or MD5 signature below the root.',
  why: 'A short key can be broken and a weak signature forged, which lets someone pose as the site.',
  steps: [
    'Make a new key: ECDSA P-256, or RSA of 2048 bits or more.',
    'Get a certificate for it, signed with SHA-256, and serve it with its authority’s current chain.',
  ],
  guide: 'Renewing often reuses the old key. Ask for a new one.',
  needs: ['certificate'],
  judge: ({ certificate }) => {
    if (!certificate) return null;
    return certificate.weaknesses.length > 0
      ? fail(certificate.weaknesses.join(' '), 'public')
      : pass('The chain has no short RSA key, and no SHA-1 or MD5 signature.');
  },
  fix: serveCertificate,
});
