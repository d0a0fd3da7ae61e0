import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, rfc } from '../define.ts';
import { type Dmarc, parseDmarc } from '../dmarc.ts';
import type { DomainFacts } from '../facts.ts';
import { quoted } from '../quoted.ts';

const OPEN_RECORD = 'At your DNS host, open the TXT record named _dmarc.';
const LINK = rfc(9989);

interface InForce extends Dmarc {
  isInherited: boolean;
  policy: Dmarc['p'];
  /** The tag that gives it and where, for the evidence. */
  source: string;
}

function inForce(
  { at, records }: DomainFacts['dmarc'],
  domain: string,
): InForce | { problem: string } {
  const [record, another] = records;
  const name = `_dmarc.${at}`;
  if (!record) return { problem: `There is no DMARC record at ${name}, and none is inherited.` };
  if (another)
    return { problem: `There are ${records.length} records at ${name}, so none counts.` };
  const parsed = parseDmarc(record);
  if ('problem' in parsed) return { problem: `The record at ${name} ${parsed.problem}.` };
  const isInherited = at !== domain;
  const inherited = isInherited ? parsed.sp : undefined;
  const policy = inherited ?? parsed.p;
  const tag = parsed.misspelt ? `the misspelt ${parsed.misspelt}` : inherited ? 'sp' : 'p';
  return { ...parsed, isInherited, policy, source: `by ${tag} at ${name}` };
}

export const dmarcMissing = defineRule({
  code: 'dns-dmarc-missing',
  priority: 1,
  title: 'Publish a DMARC record',
  description:
    'Checks that the domain has exactly one valid DMARC record, or inherits one from its organization’s domain.',
  why: 'Only DMARC protects the From address that people see. Without it anyone can send mail as you.',
  steps: [
    'At your DNS host, keep one TXT record named _dmarc.',
    'Start with v=DMARC1; p=none; rua=mailto: and an address for the reports.',
    'Once the reports show that your own mail passes, raise p to quarantine and then to reject.',
  ],
  guide:
    'p=none changes nothing in delivery. A domain that sends no mail can go straight to p=reject.',
  link: LINK,
  benchmarks: ['CIS Microsoft 365 6.0: 2.1.10', 'MS.EXO.4.1v1', 'GWS.GMAIL.4.1v1'],
  asset: 'domain',
  needs: ['dmarc'],
  judge: ({ dmarc }, { account }) => {
    const found = inForce(dmarc, account);
    if ('problem' in found) return fail(found.problem, 'public');
    const record = quoted(dmarc.records.join());
    return pass(found.isInherited ? `Inherits ${record} from ${dmarc.at}.` : `Has ${record}.`);
  },
});

export const dmarcPolicy = defineRule({
  code: 'dns-dmarc-policy',
  priority: 2,
  title: 'Have DMARC quarantine or reject forged mail',
  description: 'Checks that the DMARC policy in force for the domain is not none.',
  why: 'A policy of none only watches: forged mail is delivered as before.',
  steps: [
    'Read a few weeks of DMARC reports, and set up SPF or DKIM for each genuine sender that fails.',
    OPEN_RECORD,
    'Set p=quarantine, and later p=reject. For an inherited policy, change sp at the parent too.',
  ],
  guide: 'Newsletters, invoices and help desks that send as you are stopped too until they pass.',
  link: LINK,
  benchmarks: ['MS.EXO.4.2v1', 'GWS.GMAIL.4.2v1'],
  asset: 'domain',
  needs: ['dmarc'],
  judge: ({ dmarc }, { account }) => {
    const found = inForce(dmarc, account);
    if ('problem' in found) return null;
    const evidence = `The policy is ${found.policy}, ${found.source}.`;
    return found.policy === 'none' ? fail(evidence, 'public') : pass(evidence);
  },
});

export const dmarcPartial = defineRule({
  code: 'dns-dmarc-partial',
  priority: 3,
  title: 'Apply the DMARC policy to all mail',
  description:
    'Checks that an enforcing DMARC policy is not held back by a percentage, test mode or an exception for subdomains.',
  why: 'A forger only has to send more, or use a subdomain, to get through the part that is left open.',
  steps: [OPEN_RECORD, 'Remove pct, t=y, sp=none and np=none.'],
  guide: 'These are meant for a gradual start. Check first that subdomains which send mail pass.',
  link: LINK,
  benchmarks: [],
  asset: 'domain',
  needs: ['dmarc'],
  judge: ({ dmarc }, { account }) => {
    const found = inForce(dmarc, account);
    if ('problem' in found || found.policy === 'none') return null;
    const weaknesses = [
      found.pct < 100 ? `pct=${found.pct} applies it to only ${found.pct}% of mail` : [],
      found.isTesting ? 't=y asks receivers to go one step easier' : [],
      found.sp === 'none' ? 'sp=none leaves subdomains open' : [],
      found.np === 'none' ? 'np=none leaves made-up subdomains open' : [],
    ].flat();
    return weaknesses.length > 0
      ? fail(`The policy is ${found.policy}, but ${inWords(weaknesses)}.`, 'public')
      : pass(`The policy is ${found.policy} for all mail.`);
  },
});

export const dmarcReporting = defineRule({
  code: 'dns-dmarc-reporting',
  priority: 3,
  title: 'Ask for DMARC reports',
  description: 'Checks that the DMARC record names a valid address for daily reports.',
  why: 'The reports are the only way to see who sends as you, and which of your own mail is being stopped.',
  steps: [OPEN_RECORD, 'Add rua=mailto: and the address that should get the reports.'],
  guide:
    'Reports are XML files, so most people send them to a reporting service. An address at another domain works only if that domain agrees in its DNS.',
  link: LINK,
  benchmarks: ['MS.EXO.4.4v1', 'GWS.GMAIL.4.4v1'],
  asset: 'domain',
  needs: ['dmarc'],
  judge: ({ dmarc }, { account }) => {
    const found = inForce(dmarc, account);
    if ('problem' in found) return null;
    return found.reportsTo.length > 0
      ? pass(`Reports go to ${inWords(found.reportsTo.map(quoted))}.`)
      : fail(`The record at _dmarc.${dmarc.at} has no rua tag with a valid mailto: address.`);
  },
});
