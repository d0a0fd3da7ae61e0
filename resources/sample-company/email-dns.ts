import type { DomainFacts } from '../../src/scanner/platforms/email-dns/facts.ts';
import { SAMPLE_DOMAINS } from './people.ts';

/** Whether something that happens this many days before the story's end has happened yet. */
type Since = (days: number) => boolean;

function onMicrosoft(domain: string, since: Since): DomainFacts {
  const policy = since(16) ? 'reject' : 'none';
  return {
    mx: ['sample-example.mail.protection.outlook.com'],
    spf: ['v=spf1 include:spf.protection.outlook.com include:mail.invoices.example -all'],
    spfEnding: { result: 'fail', term: '-all', domain },
    spfCost: { lookups: 3, isAtLeast: false, faults: [] },
    dmarc: { at: domain, records: [`v=DMARC1; p=${policy}; rua=mailto:dmarc@${domain}`] },
    dkim: {
      tried: ['selector1', 'selector2'],
      keys: [{ selector: 'selector1', type: 'rsa', bits: 2048 }],
      suite: 'MS365',
      hasOwnSelectors: false,
    },
    mtaSts: { mode: 'testing', hosts: ['*.mail.protection.outlook.com'] },
    dnssec: { zone: domain, hasDs: true },
  };
}

function onGoogle(domain: string, since: Since): DomainFacts {
  const term = since(8) ? '~all' : '?all';
  return {
    mx: ['smtp.google.com'],
    spf: [`v=spf1 include:_spf.google.com ${term}`],
    spfEnding: { result: since(8) ? 'softfail' : 'neutral', term, domain },
    spfCost: { lookups: 1, isAtLeast: false, faults: [] },
    dmarc: { at: domain, records: [`v=DMARC1; p=none; rua=mailto:dmarc@${domain}`] },
    dkim: {
      tried: ['google'],
      keys: [{ selector: 'google', type: 'rsa', bits: 2048 }],
      suite: 'GWS',
      hasOwnSelectors: false,
    },
    mtaSts: { problem: `There is no MTA-STS record at _mta-sts.${domain}.` },
    dnssec: { zone: domain, hasDs: false },
  };
}

export const SAMPLE_MAIL_DOMAINS = [
  { domain: SAMPLE_DOMAINS.MS365, describe: onMicrosoft },
  { domain: SAMPLE_DOMAINS.GWS, describe: onGoogle },
];
