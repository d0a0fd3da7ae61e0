import { fail, pass } from '../../../engine/rule.ts';
import { defineRule, owasp, type SiteRule } from '../define.ts';

export const RULES: SiteRule[] = [
  defineRule({
    code: 'web-no-https',
    priority: 1,
    title: 'Serve the site over HTTPS',
    description: 'Checks that a site which answers over HTTP also offers TLS.',
    why: 'Anyone on a visitor’s network can read and change plain HTTP, passwords included.',
    steps: ['Get a certificate, and serve the site with it on port 443.'],
    guide: 'Pages that load scripts or images over http:// must be changed too.',
    link: owasp('Transport_Layer_Security'),
    benchmarks: [],
    asset: 'site',
    needs: ['httpsPort'],
    judge: ({ httpsPort }) =>
      httpsPort === null
        ? fail('The site answers over HTTP, and offers no TLS.', 'public')
        : pass(`The site offers TLS on port ${httpsPort}.`),
  }),
];
