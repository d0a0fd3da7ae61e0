import { describe } from 'vitest';
import { nsd } from '../../support/email-dns/server.ts';
import { titleWith } from '../../support/peers.ts';
import { testCases } from './cases.ts';

const spf = (terms: string, name = '@') => `${name} TXT v=spf1 ${terms}`;
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));
const includes = (count: number, ending = '-all') => [
  spf(`${times(count, (i) => `include:s${i}.ZONE`).join(' ')} ${ending}`),
  ...times(count, (i) => spf('ip4:192.0.2.1 -all', `s${i}`)),
];
const DOWN = 'include:down.example';

describe.skipIf(nsd.missing)(titleWith(nsd, 'SPF'), () => {
  testCases(
    {
      'dns-spf-missing': [
        ['pass', ['@ TXT V=SPF1 ip4:192.0.2.0/24 new=thing ~ALL', '@ TXT MS=ms1234']],
        // In several pieces, and with the others too large for UDP.
        [
          'pass',
          [
            spf(`${times(40, (i) => `ip4:192.0.2.${i}`).join(' ')} -all`),
            ...times(20, (i) => `@ TXT ${i}${'x'.repeat(200)}`),
          ],
        ],
        ['fail', [], 'no TXT record'],
        ['fail', ['@ TXT v=spf10 -all', '@ TXT "v=spf1 -all"'], 'no TXT record'],
        ['fail', [spf('-all'), spf('mx -all')], '2 SPF records'],
        ['fail', [spf('-all inclde:a.example')], '"inclde:a.example"'],
        ['fail', [spf('ip4:192.0.2.1\xa0-all')], '\\xa0-all'],
        ['unknown', 'SERVFAIL', 'SERVFAIL'],
      ],
      'dns-spf-permissive': [
        ['pass', [spf('-all +all')], 'a fail'],
        ['pass', [spf('ip4:10.0.0.0/8 ~all')], 'soft fail'],
        ['pass', [spf('-all redirect=open.example')]],
        ['pass', [spf('include:s.ZONE -all'), spf('?all', 's')]],
        ['pass', [spf('redirect=s.ZONE'), spf('-all', 's')], 'record of s.case'],
        ['pass', [spf('exists:%{i}.list.ZONE -all'), '*.list A 192.0.2.1']],
        ['pass', [spf('-ip4:0.0.0.0/0 -ip6:::/0')]],
        ['fail', [spf('all')], 'lets strangers pass'],
        ['fail', [spf('?all')], 'neutral'],
        ['fail', [spf('ip4:192.0.2.1')], 'having no "all"'],
        ['fail', [spf('ip4:0.0.0.0/0 -all')], 'ip4:0.0.0.0/0'],
        ['fail', [spf('ip4:0.0.0.0/1 ip4:128.0.0.0/1 -all')]],
        ['fail', [spf('ip6:::/0 -all')]],
        ['fail', [spf('-ip4:0.0.0.0/0 +all')]],
        ['fail', [spf('mx/0 -all'), '@ MX 1 m', 'm A 192.0.2.1']],
        ['fail', [spf('exists:ZONE -all'), '@ A 192.0.2.1']],
        ['fail', [spf('include:open.example -all')], 'include:open.example'],
        ['fail', [spf('redirect=open.example')], 'record of open.example'],
        ['fail', [spf('include:s.ZONE'), spf('-all', 's')], 'neutral'],
        ['fail', [spf(`${DOWN} +all`)]],
        ['fail', includes(12, '+all')],
        ['unknown', [spf(`${DOWN} -all`)], 'down.example'],
        ['unknown', [spf('redirect=%{i}.ZONE')], 'without a real message'],
        ['none', []],
        ['none', [spf('redirect=nothing.ZONE')]],
      ],
      'dns-spf-lookup-limit': [
        ['pass', [spf('a mx -all')], '2 lookups'],
        ['fail', [spf('a mx a:gone.ZONE -all')], 'find nothing: a, mx, a:gone'],
        ['pass', [spf('a a a a -all'), '@ A 192.0.2.1'], '4 lookups'],
        ['pass', includes(10), '10 lookups'],
        ['fail', includes(13), 'In all it takes 13 lookups'],
        ['fail', [spf('ptr include:s.ZONE -all'), spf('ptr '.repeat(9), 's')], '11 lookups'],
        ['fail', [spf('ptr '.repeat(10) + 'redirect=s.ZONE'), spf('-all', 's')], '11 lookups'],
        ['pass', [spf(`-all ${'ptr '.repeat(11)}`)], '0 lookups'],
        ['pass', [spf('include:%{i}.ZONE -all')], 'at least 1 lookup'],
        ['pass', [spf('include:s.ZONE include:s.ZONE -all'), spf('-all', 's')]],
        ['pass', [spf('include:s.ZONE -all'), 's CNAME open.example.']],
        ['fail', [spf('include:s.ZONE -all'), spf('include:ZONE', 's')], 'in a loop'],
        ['fail', [spf('include:gone.ZONE -all')], 'has no SPF record'],
        ['fail', [spf('include:s.ZONE -all'), spf('ip4:1', 's')], 'syntax error'],
        ['fail', [spf('mx -all'), ...times(11, (i) => `@ MX 1 m${i}`)], 'more than 10 MX'],
        // Following all of it would take 9 to the power of 9 steps.
        [
          'fail',
          [
            spf('include:n0.ZONE'),
            ...times(9, (i) => spf(`include:n${i + 1}.ZONE `.repeat(9), `n${i}`)),
          ],
          'at least',
        ],
        ['fail', [spf(`${DOWN} include:gone.ZONE -all`)], 'has no SPF record'],
        ['unknown', [spf(`${DOWN} -all`)], 'SERVFAIL'],
        ['unknown', [spf('a:down.example -all')], 'SERVFAIL'],
        ['unknown', [spf('include:s.ZONE -all'), 's CNAME t', 't CNAME s'], 'aliases never end'],
        ['none', []],
      ],
    },
    { 'open.example': [spf('+all')], 'down.example': 'SERVFAIL' },
  );
});
