import { describe } from 'vitest';
import { nsd } from '../../support/email-dns/server.ts';
import { titleWith } from '../../support/peers.ts';
import { testCases } from './cases.ts';

const dmarc = (tags: string, under = '') => `_dmarc${under} TXT v=DMARC1; ${tags}`;
const NEWS = { under: 'news.' };
const DEEP = { under: 'a.b.' };
const RUA = 'rua=mailto:r@a.example';

describe.skipIf(nsd.missing)(titleWith(nsd, 'DMARC'), () => {
  testCases(
    {
      'dns-dmarc-missing': [
        ['pass', ['_dmarc TXT v=DMARC1;p=none;new=tag', '_dmarc TXT other']],
        ['pass', [dmarc('p=reject; sp=none')], 'Inherits', NEWS],
        ['pass', ['_dmarc CNAME _dmarc.hosted.example.']],
        ['fail', [], 'no DMARC record'],
        ['fail', ['@ TXT v=DMARC1; p=reject', '* TXT v=spf1 -all'], 'no DMARC record'],
        ['fail', ['_dmarc TXT p=reject; v=DMARC1'], 'no DMARC record'],
        ['fail', ['_dmarc TXT v=DMARC1 p=reject'], 'no DMARC record'],
        ['fail', [dmarc('p=reject'), dmarc('p=none')], '2 records'],
        [
          'fail',
          [dmarc('p=reject'), dmarc('p=none', '.news'), dmarc('', '.news')],
          '2 records',
          NEWS,
        ],
        ['fail', [dmarc('p=rejct')], '"p=rejct"'],
        ['fail', [dmarc('p=reject; p=none')], 'twice'],
        ['unknown', 'SERVFAIL'],
        ['unknown', [dmarc('p=reject'), '_dmarc.news CNAME down.example.'], 'SERVFAIL', NEWS],
      ],
      'dns-dmarc-policy': [
        ['pass', [dmarc('P = Quarantine')], 'quarantine'],
        ['pass', [dmarc('p=reject; sp=none')]],
        ['pass', [dmarc('p=reject')], 'by p', NEWS],
        ['pass', [dmarc('p=none; sp=reject')], 'by sp', NEWS],
        ['pass', [dmarc('p=none'), dmarc('p=reject', '.news')], '', NEWS],
        ['pass', [dmarc('p=none'), dmarc('p=reject; psd=n', '.b')], '_dmarc.b.', DEEP],
        ['pass', [dmarc('p=none; psd=y'), dmarc('p=reject', '.b')], '_dmarc.b.', DEEP],
        ['fail', [dmarc('p=none'), dmarc('p=reject', '.b')], '_dmarc.case', DEEP],
        ['fail', [dmarc('p=reject; sp=none')], 'none, by sp', NEWS],
        ['fail', [dmarc('p=none; sp=reject')]],
        ['fail', [dmarc(RUA)]],
        ['fail', [dmarc(`sp=reject; ${RUA}`)], 'none', NEWS],
        ['fail', [dmarc(`p=reject; sp=rejct; ${RUA}`)], 'misspelt "sp=rejct"'],
        ['unknown', 'SERVFAIL'],
        ['none', []],
      ],
      'dns-dmarc-partial': [
        ['pass', [dmarc('p=reject; pct=100; t=n; sp=quarantine')]],
        ['fail', [dmarc('p=reject; pct=0')], 'only 0%'],
        ['fail', [dmarc('p=reject; t=y')], 't=y'],
        ['fail', [dmarc('p=quarantine; pct=99; sp=none')], '99% of mail and sp=none'],
        ['fail', [dmarc('p=reject; np=none')], 'np=none'],
        ['fail', [dmarc('p=reject; pct=10')], 'pct=10', NEWS],
        ['unknown', 'SERVFAIL'],
        ['none', [dmarc('p=none; pct=10')]],
      ],
      'dns-dmarc-reporting': [
        ['pass', [dmarc('p=none; rua=junk, MAILTO:r@a.example!10m')], '"r@a.example"'],
        ['pass', [dmarc(`p=none; ${RUA}`)], '', NEWS],
        ['fail', [dmarc('p=reject; ruf=mailto:r@a.example')]],
        ['fail', [dmarc('p=reject; rua=r@a.example')]],
        ['fail', [dmarc('p=reject; rua=mailto:')]],
        ['unknown', 'SERVFAIL'],
        ['none', []],
      ],
    },
    { 'hosted.example': [dmarc('p=reject')], 'down.example': 'SERVFAIL' },
  );
});
