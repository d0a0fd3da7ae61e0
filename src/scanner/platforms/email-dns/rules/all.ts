import type { DomainRule } from '../define.ts';
import { dkim } from './dkim.ts';
import { dmarcMissing, dmarcPartial, dmarcPolicy, dmarcReporting } from './dmarc.ts';
import { spfLookupLimit, spfMissing, spfPermissive } from './spf.ts';
import { dnssec, mtaSts } from './transport.ts';

export const RULES: readonly DomainRule[] = [
  spfMissing,
  spfPermissive,
  spfLookupLimit,
  dmarcMissing,
  dmarcPolicy,
  dmarcPartial,
  dmarcReporting,
  dkim,
  mtaSts,
  dnssec,
];
