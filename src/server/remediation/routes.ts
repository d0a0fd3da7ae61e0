import {
  getRemediation,
  voteOnRemediation,
  type Votes,
} from '../../shared/contract/remediation.ts';
import { FIXES_LISTED } from '../../shared/offline/findings.ts';
import { scannedAssetOf } from '../assets/asset-view.ts';
import { readRulebook } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';
import { handle } from '../http/handle.ts';
import { findingId } from '../ids.ts';
import { requireSource } from '../sources/queries.ts';

const remediation = handle(getRemediation, (input, { tenant, user }) =>
  tenant.read(async (db) => {
    const rule = (await readRulebook(db)).require(input.ruleCode);
    const about = {
      remediation: {
        id: rule.code,
        instruction: { steps: [...rule.steps], link: rule.link },
        ...(await readVotes(db, rule.code, user.id)),
      },
      guide: rule.guide,
    };
    if (input.integrationId === undefined) return { ...about, fixes: [] };
    const source = await requireSource(db, input.integrationId);
    const failing = findingsOf(db, source.id, rule.code).where('findings.state', '=', 'fail');
    const rows = await (
      input.externalId === undefined
        ? failing.where(IN_TAB.nonCompliant)
        : failing.where('findings.id', '=', findingId(source.id, rule.code, input.externalId))
    )
      .selectAll('assets')
      .select('findings.evidence')
      .orderBy('assets.name_search')
      .orderBy('assets.id')
      .limit(FIXES_LISTED)
      .execute();
    const fixes = rows.map((row) => ({
      externalId: row.external_id,
      name: row.name,
      region: row.region,
      evidence: row.evidence,
      snippets: rule.snippets(scannedAssetOf(row), source.account_id),
    }));
    return { ...about, fixes };
  }),
);

const vote = handle(voteOnRemediation, ({ remediationId, url }, { tenant, user }) =>
  tenant.write(async (db) => {
    const rule = (await readRulebook(db)).require(remediationId).code;
    const earlier = await db
      .deleteFrom('remediation_votes')
      .where('rule_code', '=', rule)
      .where('user_id', '=', user.id)
      .returning('vote')
      .executeTakeFirst();
    if (earlier?.vote !== url) {
      await db
        .insertInto('remediation_votes')
        .values({ rule_code: rule, user_id: user.id, vote: url })
        .execute();
    }
    return readVotes(db, rule, user.id);
  }),
);

export const remediationHandlers = [remediation, vote];

async function readVotes(db: CompanyDb, rule: string, userId: string): Promise<Votes> {
  const votes = await db
    .selectFrom('remediation_votes')
    .select(['user_id', 'vote'])
    .where('rule_code', '=', rule)
    .execute();
  const own = votes.find(({ user_id }) => user_id === userId)?.vote;
  const likes = votes.filter((each) => each.vote === 'like').length;
  return {
    liked: own === 'like',
    disliked: own === 'dislike',
    like_count: likes,
    dislike_count: votes.length - likes,
  };
}
