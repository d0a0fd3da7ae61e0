import {
  acknowledgePolicy,
  getPolicyPdf,
  getPolicyVersion,
  listMyPolicies,
  type MyPolicy,
} from '../../shared/contract/policies.ts';
import { AppError } from '../app-error.ts';
import { adminIdsOf } from '../companies/access.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { findNotifications, withdraw } from '../notifications/notify.ts';
import { withinPrintLimits } from '../pdf/limit.ts';
import { colleagueOf, readStaff, type Colleague } from '../training/staff.ts';
import { tell } from '../training/tell.ts';
import { policyPdf } from './pdf.ts';
import { noSuchPolicy, readAudience, requirePolicy, requireVersion } from './queries.ts';

async function readMine(db: CompanyDb, { user, company }: CompanyContext): Promise<MyPolicy[]> {
  // A provider's staff are not the client's.
  if (company.managedBy) return [];
  const { email } = colleagueOf(user);
  const rows = await db
    .selectFrom('policies')
    .innerJoin('policy_versions as latest', (join) =>
      join
        .onRef('latest.policy_id', '=', 'policies.id')
        .onRef('latest.version', '=', 'policies.version'),
    )
    .leftJoin('policy_readers as reader', (join) =>
      join.onRef('reader.policy_id', '=', 'policies.id').on('reader.email', '=', email),
    )
    .leftJoin('policy_acknowledgements as mine', (join) =>
      join
        .onRef('mine.policy_id', '=', 'policies.id')
        .onRef('mine.version', '=', 'policies.version')
        .on('mine.email', '=', email),
    )
    .select(['policies.id', 'latest.title', 'latest.version', 'latest.published_at', 'mine.at'])
    .where('is_archived', '=', 0)
    .where((eb) => eb.or([eb('is_for_everyone', '=', 1), eb('reader.id', 'is not', null)]))
    .execute();
  return rows
    .map(({ published_at, at, ...policy }) => ({
      ...policy,
      publishedAt: isoTime(published_at),
      acknowledgedAt: isoTime(at),
    }))
    .toSorted((a, b) => a.title.localeCompare(b.title, 'en'));
}

async function requireMine(db: CompanyDb, id: string, context: CompanyContext): Promise<MyPolicy> {
  const policy = (await readMine(db, context)).find((each) => each.id === id);
  if (!policy) throw noSuchPolicy();
  return policy;
}

function requireReadable(
  { id, version }: { id: string; version: number },
  context: CompanyContext,
): Promise<Row<'policy_versions'>> {
  return context.tenant.read(async (db) => {
    if (context.company.role !== 'ADMIN') await requireMine(db, id, context);
    return requireVersion(db, id, version);
  });
}

/** One unread notification a policy, kept up to date, and mail only when the last reader is done. */
async function tellAdmins(
  db: CompanyDb,
  tx: CompanyTransaction,
  { id, title, version }: MyPolicy,
  reader: Colleague,
): Promise<void> {
  const { server, companyId } = tx;
  const { assigned, owing } = await readAudience(
    db,
    await requirePolicy(db, id),
    await readStaff(server, companyId),
  );
  const type = 'POLICY_ACKNOWLEDGED' as const;
  const admins = (await adminIdsOf(server, companyId)).filter((each) => each !== reader.userId);
  const earlier = await findNotifications(tx, { company_id: companyId, type });
  await withdraw(
    tx,
    earlier.filter(
      ({ status, data, user_id }) =>
        status !== 'READ' && data.policy_id === id && admins.includes(user_id),
    ),
  );
  const news = {
    type,
    message: `${reader.name} acknowledged “${title}”.`,
    detail: `${assigned.length - owing.length} of ${assigned.length} have acknowledged version ${version}.`,
    data: { policy_id: id },
    skipsMail: owing.length > 0,
  };
  await tell(
    tx,
    admins.map((to) => ({ to, news })),
  );
}

const mine = handle(listMyPolicies, async (_input, context) => ({
  data: await context.tenant.read((db) => readMine(db, context)),
}));

const read = handle(getPolicyVersion, async (input, context) => {
  const { title, body, note, published_by, published_at } = await requireReadable(input, context);
  return { title, body, note, publishedBy: published_by, publishedAt: isoTime(published_at) };
});

const pdf = handle(getPolicyPdf, (input, context) =>
  withinPrintLimits(context, async () =>
    policyPdf(await requireReadable(input, context), context.company.name),
  ),
);

const acknowledge = handle(acknowledgePolicy, ({ id, version }, context) =>
  context.tenant.write(async (db, tx) => {
    const policy = await requireMine(db, id, context);
    if (policy.version !== version) {
      throw new AppError('CONFLICT', `This policy is now at version ${policy.version}.`, {
        cure: 'Read that version, and acknowledge it.',
      });
    }
    if (policy.acknowledgedAt === null) {
      const reader = colleagueOf(context.user);
      await db
        .insertInto('policy_acknowledgements')
        .values({ policy_id: id, version, email: reader.email, name: reader.name, at: tx.now })
        .execute();
      await tellAdmins(db, tx, policy, reader);
      await context.audit(
        tx,
        'policy.acknowledged',
        `Acknowledged version ${version} of “${policy.title}”.`,
      );
    }
    return { success: true } as const;
  }),
);

export const readingHandlers = [mine, read, pdf, acknowledge];
