import { templatesFor } from '../../../resources/policies/templates.ts';
import {
  archivePolicy,
  createPolicy,
  deletePolicy,
  getPolicy,
  listPolicies,
  listPolicyTemplates,
  publishPolicy,
  reviewPolicy,
  savePolicyDraft,
} from '../../shared/contract/policies.ts';
import { monthsAfter } from '../../shared/domain/training.ts';
import { AppError } from '../app-error.ts';
import { fullName } from '../auth/accounts.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import {
  readDetail,
  readSummaries,
  requirePolicy,
  requireVersion,
  REVIEW_NOTICE,
  type Policy,
} from './queries.ts';
import { settlePolicies } from './settle.ts';

const MOST_POLICIES = 200;

const success = { success: true } as const;

async function change(db: CompanyDb, id: string, columns: Partial<Policy>): Promise<void> {
  await db.updateTable('policies').set(columns).where('id', '=', id).execute();
}

function nextReview(review_months: Policy['review_months'], now: number): Partial<Policy> {
  const review_at = monthsAfter(now, review_months);
  return { review_months, review_at, remind_at: review_at - REVIEW_NOTICE };
}

export async function insertDraft(
  db: CompanyDb,
  { title, body, templateKey }: { title: string; body: string; templateKey?: string },
): Promise<Policy> {
  const policy: Policy = {
    id: newId(),
    template_key: templateKey ?? null,
    title: title.toWellFormed(),
    body: body.toWellFormed(),
    revision: 1,
    version: 0,
    has_changes: 1,
    is_archived: 0,
    is_for_everyone: 0,
    review_months: 12,
    review_at: null,
    remind_at: null,
  };
  await db.insertInto('policies').values(policy).execute();
  return policy;
}

export async function publishVersion(
  db: CompanyDb,
  tx: CompanyTransaction,
  policy: Policy,
  { note, by }: { note: string; by: string },
): Promise<number> {
  const { id, title, body } = policy;
  const version = policy.version + 1;
  await db
    .insertInto('policy_versions')
    .values({
      policy_id: id,
      version,
      title,
      body,
      note: note.toWellFormed(),
      published_by: by,
      published_at: tx.now,
    })
    .execute();
  await change(db, id, { version, has_changes: 0, ...nextReview(policy.review_months, tx.now) });
  return version;
}

async function requireAsRead(
  db: CompanyDb,
  { id, revision }: { id: string; revision: number },
): Promise<Policy> {
  const policy = await requirePolicy(db, id);
  if (policy.is_archived)
    throw new AppError('CONFLICT', 'This policy is archived.', { cure: 'Restore it first.' });
  if (policy.revision === revision) return policy;
  throw new AppError('CONFLICT', 'Someone else has changed this policy since you opened it.', {
    cure: 'Copy any text of yours, then open the policy again.',
  });
}

const templates = handle(listPolicyTemplates, async (_input, { company }) => ({
  data: templatesFor(company.name),
}));

const list = handle(listPolicies, async (_input, { services, company }) => ({
  data: await services.database.read((server) => readSummaries(server, company.id, services.now())),
}));

const get = handle(getPolicy, ({ id }, { services, company }) =>
  services.database.read((server) => readDetail(server, company.id, id, services.now())),
);

const create = handle(createPolicy, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    if ((await db.selectFrom('policies').select('id').execute()).length >= MOST_POLICIES) {
      throw new AppError('QUOTA_EXCEED', `A company may have at most ${MOST_POLICIES} policies.`, {
        cure: 'Delete a draft, or rewrite an old policy.',
      });
    }
    const { id, title } = await insertDraft(db, input);
    await audit(tx, 'policy.created', `Started the policy “${title}”.`);
    return { id };
  }),
);

const save = handle(savePolicyDraft, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { id, version } = await requireAsRead(db, input);
    const [title, body] = [input.title.toWellFormed(), input.body.toWellFormed()];
    const published = version > 0 ? await requireVersion(db, id, version) : undefined;
    const isSame = published?.title === title && published.body === body;
    const revision = input.revision + 1;
    await change(db, id, { title, body, revision, has_changes: isSame ? 0 : 1 });
    await audit(tx, 'policy.edited', `Edited the policy “${title}”.`);
    return { revision };
  }),
);

const publish = handle(publishPolicy, (input, { tenant, audit, user }) =>
  tenant.write(async (db, tx) => {
    const policy = await requireAsRead(db, input);
    if (!policy.has_changes)
      throw new AppError('CONFLICT', `Nothing has changed since version ${policy.version}.`);
    const version = await publishVersion(db, tx, policy, { note: input.note, by: fullName(user) });
    await settlePolicies(db, tx, policy.id);
    await audit(tx, 'policy.published', `Published version ${version} of “${policy.title}”.`);
    return { version };
  }),
);

const review = handle(reviewPolicy, ({ id, reviewEveryMonths }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { title, version } = await requirePolicy(db, id);
    if (version === 0) throw new AppError('CONFLICT', 'Publish this policy first.');
    await change(db, id, nextReview(reviewEveryMonths, tx.now));
    await audit(
      tx,
      'policy.reviewed',
      `Reviewed version ${version} of “${title}”. The next review is in ${reviewEveryMonths} months.`,
    );
    return success;
  }),
);

const archive = handle(archivePolicy, ({ id, isArchived }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { title } = await requirePolicy(db, id);
    await change(db, id, { is_archived: isArchived ? 1 : 0 });
    await settlePolicies(db, tx, id);
    const [action, verb] = isArchived
      ? ['policy.archived', 'Archived']
      : ['policy.restored', 'Restored'];
    await audit(tx, action, `${verb} the policy “${title}”.`);
    return success;
  }),
);

const remove = handle(deletePolicy, ({ id }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { title, version } = await requirePolicy(db, id);
    if (version > 0)
      throw new AppError('CONFLICT', 'A published policy is kept as a record.', {
        cure: 'Archive it instead.',
      });
    await db.deleteFrom('policies').where('id', '=', id).execute();
    await audit(tx, 'policy.deleted', `Deleted the draft “${title}”.`);
    return success;
  }),
);

export const editingHandlers = [
  templates,
  list,
  get,
  create,
  save,
  publish,
  review,
  archive,
  remove,
];
