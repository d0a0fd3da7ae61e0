import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { admitsInternet, holds } from '../../cloud/addresses.ts';
import type { FirewallRule, PublicAccess } from '../facts.ts';
import { IN_PERIMETER } from './judgements.ts';

const ALL_OF_AZURE = '0.0.0.0-0.0.0.0';

export function toInternet(rules: readonly FirewallRule[] = []): FirewallRule[] {
  const alone = rules.filter(({ range }) => admitsInternet([range]));
  if (alone.length > 0 || !admitsInternet(rules.map(({ range }) => range))) return alone;
  // They add up to it. An office's address inside one of the wide ranges is not to blame.
  return rules.filter(
    ({ range }) =>
      range !== ALL_OF_AZURE &&
      !rules.some((other) => other.range !== range && holds([other.range], range)),
  );
}

export function toAzure(rules: readonly FirewallRule[] = []): FirewallRule[] {
  return rules.filter(({ range }) => range === ALL_OF_AZURE);
}

export function judgeFirewall(
  { isPublic }: { isPublic: PublicAccess },
  rules: FirewallRule[] | Unread,
  offending: (rules: FirewallRule[]) => FirewallRule[],
  whom: string,
): Judgement {
  if (isPublic === null) return IN_PERIMETER;
  if (!isPublic) return pass('The server has no public network access.');
  if (rules instanceof Unread) return unknown(rules);
  const found = offending(rules).map(({ name, range }) => `${name} (${range})`);
  return found.length > 0
    ? fail(`The firewall admits ${whom}, by ${inWords(found)}.`, 'public')
    : pass(`The firewall does not admit ${whom}.`);
}
