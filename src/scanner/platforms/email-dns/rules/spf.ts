import { counted } from '../../../../shared/counted.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { defineRule, rfc } from '../define.ts';
import { quoted } from '../quoted.ts';
import { MOST_LOOKUPS } from '../spf/evaluation.ts';
import { parseSpf } from '../spf/record.ts';

const OPEN_RECORD = 'At your DNS host, open the domain’s TXT record that starts with v=spf1.';
const BENCHMARKS = ['MS.EXO.2.2v3', 'GWS.GMAIL.3.1v1'];

function problemOf(records: string[]): string | undefined {
  const [record, another] = records;
  if (!record) return 'Has no TXT record that starts with v=spf1.';
  if (another) return `Has ${records.length} SPF records, so receivers use none of them.`;
  const parsed = parseSpf(record);
  return 'badTerm' in parsed
    ? `Its SPF record is ignored because of the term ${quoted(parsed.badTerm)}.`
    : undefined;
}

export const spfMissing = defineRule({
  code: 'dns-spf-missing',
  priority: 2,
  title: 'Publish one valid SPF record',
  description:
    'Checks that the domain has exactly one SPF record, and that it has no syntax error.',
  why: 'SPF lists who may send your mail. Without it receivers cannot tell you from a forger, and more of your mail lands in spam.',
  steps: [
    'List every service that sends mail as this domain.',
    'At your DNS host, keep one TXT record on the domain itself that starts with v=spf1.',
    'Add include:spf.protection.outlook.com for Microsoft 365, include:_spf.google.com for Google, and what your other senders ask for.',
    'End it with ~all or -all.',
  ],
  guide: 'Merge several records into one. A domain that sends no mail needs only v=spf1 -all.',
  link: rfc(7208),
  benchmarks: ['CIS Microsoft 365 6.0: 2.1.8', ...BENCHMARKS],
  asset: 'domain',
  needs: ['spf'],
  judge: ({ spf }) => {
    const problem = problemOf(spf);
    return problem ? fail(problem, 'public') : pass(`Has the SPF record ${quoted(spf.join())}.`);
  },
});

export const spfPermissive = defineRule({
  code: 'dns-spf-permissive',
  priority: 1,
  title: 'Make SPF turn away unknown senders',
  description:
    'Checks that a server which the SPF record does not list gets a fail or a soft fail.',
  why: 'A record that lets everyone through vouches for forged mail, and can carry it past DMARC too.',
  steps: [
    OPEN_RECORD,
    'Remove +all, ?all and any range that covers the internet, also from records that it includes.',
    'End it with ~all, or with -all once you are sure that every sender is listed.',
  ],
  guide:
    'Mail from a service that you forgot to list will start to fail. DMARC reports show which.',
  link: rfc(7208),
  benchmarks: BENCHMARKS,
  asset: 'domain',
  needs: ['spf', 'spfEnding'],
  judge: ({ spf, spfEnding: { result, term, domain } }) => {
    if (problemOf(spf) || result === 'none') return null;
    const cause = term
      ? `${quoted(term)} in the record of ${domain}`
      : `The record of ${domain}, having no "all",`;
    if (result === 'open') {
      return unknown(
        new Unread({
          cause: 'unexpected',
          permission: 'DNS TXT',
          message: `${cause} leads to a record that cannot be looked up without a real message.`,
          cure: 'Check with your SPF provider that unknown senders fail.',
        }),
      );
    }
    if (result === 'pass') return fail(`${cause} lets strangers pass.`, 'public');
    return result === 'neutral'
      ? fail(`${cause} leaves unknown senders neutral.`, 'public')
      : pass(`${cause} gives unknown senders a ${result === 'fail' ? 'fail' : 'soft fail'}.`);
  },
});

export const spfLookupLimit = defineRule({
  code: 'dns-spf-lookup-limit',
  priority: 2,
  title: 'Keep SPF within its lookup limits',
  description:
    'Checks that the SPF record takes at most 10 DNS lookups, at most 2 of them empty, with no loop or broken include.',
  why: 'Past a limit receivers give up on the record, so genuine mail fails while it still looks right.',
  steps: [
    OPEN_RECORD,
    'Remove the includes of services that you no longer use, and a, mx or ptr terms that send nothing.',
    'If it is still too long, move bulk senders to a subdomain with its own record.',
  ],
  guide:
    'Lookups inside included records count too, so a provider’s change can put you over. ip4 and ip6 terms cost none.',
  link: `${rfc(7208)}#section-4.6.4`,
  benchmarks: [],
  asset: 'domain',
  needs: ['spf', 'spfCost'],
  judge: ({ spf, spfCost: { lookups, isAtLeast, faults } }) => {
    if (problemOf(spf)) return null;
    const takes = `${isAtLeast ? 'at least ' : ''}${counted(lookups, 'lookup')}`;
    if (faults.length === 0) return pass(`Takes ${takes} of the ${MOST_LOOKUPS} allowed.`);
    const total = lookups > MOST_LOOKUPS ? [`In all it takes ${takes}.`] : [];
    return fail([...faults.slice(0, 5), ...total].join(' '), 'public');
  },
});
