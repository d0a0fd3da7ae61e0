import {
  addTrustComment,
  deleteTrustComment,
  listTrustComments,
  type TrustComment,
} from '../../shared/contract/trust.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { fullName } from '../auth/accounts.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { notify } from '../notifications/notify.ts';
import { notifyReaders } from './news.ts';
import { openReport, ownerIdsOf, partyName, readersOf } from './readers.ts';
import { ownerShowsNames, textsForReader } from './rule-texts.ts';

const MOST_A_DAY = 200;

function commentView(row: Row<'trust_comments'>): TrustComment {
  return {
    id: row.id,
    rule_code: row.rule_code,
    readerId: row.reader_id,
    author: row.author,
    authorCompany: row.author_company,
    isFromOwner: row.is_from_owner === 1,
    text: row.text,
    created_at: isoTime(row.created_at),
  };
}

/** With `readerId`, only what that reader may see: one customer never learns of another. */
export async function readComments(db: CompanyDb, readerId?: string): Promise<TrustComment[]> {
  const all = db.selectFrom('trust_comments').selectAll().orderBy('created_at').orderBy('id');
  const query = readerId
    ? all.where((eb) => eb.or([eb('reader_id', 'is', null), eb('reader_id', '=', readerId)]))
    : all;
  return (await query.execute()).map(commentView);
}

const list = handle(listTrustComments, ({ id }, context) =>
  context.services.database.read(async (db) => {
    const { owner, isOwner } = await openReport(db, id, context);
    return {
      data: await readComments(scopeTo(db, owner.id), isOwner ? undefined : context.user.id),
    };
  }),
);

// Under the lock on access, so that none slips in after a share is revoked.
const add = handle(addTrustComment, (input, context) =>
  transact(context.services, null, async (tx) => {
    const { user, services } = context;
    const { owner, isOwner } = await openReport(tx.server, input.id, context);
    const db = scopeTo(tx.server, owner.id);
    const title = await requireReportedRule(db, input.ruleCode);
    const readerId = isOwner ? (input.readerId ?? null) : user.id;
    const readers = (await readersOf(tx.server, owner.id, services)).filter(
      ({ userId }) => (readerId ?? userId) === userId,
    );
    if (readerId !== null && readers.length === 0) {
      throw new AppError('NOT_FOUND', 'This reader no longer has access to the report.');
    }
    if (!isOwner) await requireRoom(db, user.id, tx.now);
    const row: Row<'trust_comments'> = {
      id: newId(),
      rule_code: input.ruleCode,
      reader_id: readerId,
      author: fullName(user),
      author_company: partyName(context),
      is_from_owner: isOwner ? 1 : 0,
      text: input.text.toWellFormed(),
      created_at: tx.now,
    };
    await db.insertInto('trust_comments').values(row).execute();
    const actor = actorOf(user, row.author_company);
    await recordAudit(tx, owner.id, actor, 'report.commented', `Commented on “${title}”.`);
    const news = {
      type: 'TRUST_COMMENT_CREATE',
      message: `${row.author} (${row.author_company}) commented on “${title}”.`,
      data: { trust_report_id: owner.id, comment: { rule_code: row.rule_code } },
    } as const;
    if (isOwner) await notifyReaders(tx, readers, owner.id, news);
    else await notify(tx, await ownerIdsOf(tx.server, owner.id), { ...news, companyId: owner.id });
    return commentView(row);
  }),
);

const remove = handle(deleteTrustComment, ({ commentId }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { author, text } = await db
      .deleteFrom('trust_comments')
      .where('id', '=', commentId)
      .returning(['author', 'text'])
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'There is no such comment.'));
    await audit(tx, 'report.comment_deleted', `Deleted a comment by ${author}: ${text}`);
    return { success: true } as const;
  }),
);

export const commentHandlers = [list, add, remove];

async function requireReportedRule(db: CompanyDb, code: string): Promise<string> {
  const rule = (await readRulebook(db)).active(code);
  const judged = db.selectFrom('opportunities').select('id').where('rule_code', '=', code);
  if (rule && (await judged.where('total', '>', 0).executeTakeFirst())) {
    return textsForReader(rule, await ownerShowsNames(db)).title;
  }
  throw new AppError('NOT_FOUND', 'The report has no such rule.', { field: 'ruleCode' });
}

async function requireRoom(db: CompanyDb, readerId: string, now: number): Promise<void> {
  const { count } = await db
    .selectFrom('trust_comments')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('reader_id', '=', readerId)
    .where('is_from_owner', '=', 0)
    .where('created_at', '>', now - DAY)
    .executeTakeFirstOrThrow();
  if (count < MOST_A_DAY) return;
  throw new AppError('RATE_LIMITED', `A reader may write ${MOST_A_DAY} comments a day.`);
}
