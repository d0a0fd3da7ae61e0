import { describe } from 'vitest';
import { nsd } from '../../support/email-dns/server.ts';
import { dkimKey, DS_RECORD } from '../../support/email-dns/zones.ts';
import { titleWith } from '../../support/peers.ts';
import { testCases } from './cases.ts';

const key = (selector: string, tags: string) => `${selector}._domainkey TXT ${tags}`;
const GOOD = `p=${dkimKey(1024)}`;
const SHORT = `p=${dkimKey(512)}`;
const alias = (selector: string) =>
  `${selector}._domainkey CNAME ${selector}._domainkey.tenant.example.`;
const AT_MICROSOFT = '@ MX 0 a.mail.protection.outlook.com.';
const CHILD = 'child.signed.example';

describe.skipIf(nsd.missing)(titleWith(nsd, 'DKIM and DNSSEC'), () => {
  testCases(
    {
      'dns-dkim': [
        [
          'pass',
          [key('google', `v=DKIM1; k=rsa; p=${dkimKey(2048).replaceAll(/.{60}/g, '$& ')}`)],
          '2048-bit',
        ],
        ['pass', [key('google', `p=${dkimKey(1024, 'pkcs1')}`)], '1024-bit'],
        [
          'pass',
          [key('google', `k=ed25519; p=${Buffer.alloc(32, 1).toString('base64')}`)],
          'Ed25519',
        ],
        ['pass', [alias('selector1'), alias('selector2')], 'selector1', { suite: 'MS365' }],
        ['pass', [key('s1', GOOD)], 's1', { dkimSelectors: [' S1._domainkey.a.example'] }],
        ['fail', [key('selector1', GOOD), key('selector2', SHORT)], 'selector2 has a 512-bit'],
        ['fail', [key('google', 'v=DKIM1; p=')], 'revoked'],
        ['fail', [key('google', GOOD.slice(0, 100))], 'damaged'],
        ['fail', [key('google', `h=sha1; ${GOOD}`)], 'SHA-256'],
        ['fail', [key('google', `s=tlsrpt; ${GOOD}`)], 'not for mail'],
        ['fail', [alias('selector2')], 'alias of a name with no key'],
        ['fail', [key('selector1', GOOD)], 'no key at google', { suite: 'GWS' }],
        ['fail', [], 's1', { dkimSelectors: ['s1'] }],
        ['fail', ['@ MX 1 smtp.google.com.']],
        ['fail', ['@ TXT v=spf1 include:spf.protection.outlook.com -all']],
        ['unknown', ['@ MX 1 mail', key('s1', GOOD)], 'cannot list other selectors'],
        ['unknown', ['* TXT v=DMARC1; p=reject'], 'cannot list other selectors'],
        ['unknown', ['* CNAME tenant.example.'], 'cannot list other selectors'],
        ['unknown', 'SERVFAIL', 'SERVFAIL', { suite: 'GWS' }],
        ['fail', [AT_MICROSOFT, key('google', GOOD)], 'no key at selector1 and selector2'],
        ['pass', [AT_MICROSOFT, key('google', GOOD)], 'google', { dkimSelectors: ['google'] }],
        ['none', ['@ TXT v=spf1 -all', key('*', 'v=DKIM1; p=')]],
        ['none', ['@ MX 0 .', '@ TXT v=spf1 -all', key('*', 'v=DKIM1; p=')]],
      ],
      'dns-dnssec': [
        ['pass', [DS_RECORD]],
        ['pass', [DS_RECORD, 'a.b A 192.0.2.1'], 'zone case', { under: 'a.b.' }],
        ['fail', []],
        ['fail', ['www CNAME signed.example.'], 'zone case', { under: 'www.' }],
        ['fail', [], `zone ${CHILD}`, { domain: `news.${CHILD}` }],
        ['fail', [], 'zone unregistered.test', { domain: 'unregistered.test' }],
        ['unknown', 'SERVFAIL', 'SERVFAIL', { under: 'news.' }],
      ],
    },
    {
      'tenant.example': [key('selector1', GOOD)],
      'signed.example': [DS_RECORD],
      [CHILD]: [],
      test: [DS_RECORD],
    },
  );
});
