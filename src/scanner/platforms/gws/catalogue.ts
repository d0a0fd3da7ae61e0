import type { Catalogue } from '../../engine/scan.ts';
import type { GwsFacts } from './facts.ts';
import { domainReads } from './reads/domains.ts';
import { warningReads } from './reads/sign-in-warnings.ts';
import { unitReads } from './reads/units.ts';
import { userSecurityReads } from './reads/user-security.ts';
import { userReads } from './reads/users.ts';
import { RULES } from './rules/all.ts';
import type { GwsSession } from './session.ts';

export const catalogue: Catalogue<GwsSession, GwsFacts> = {
  code: 'GWS',
  rules: RULES,
  reads: { ...domainReads, ...userReads, ...userSecurityReads, ...warningReads, ...unitReads },
  alsoReads: ['domains'],
};
