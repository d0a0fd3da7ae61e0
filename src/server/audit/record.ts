import { fullName, type User } from '../auth/accounts.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';

export type Actor = Pick<Row<'audit_log'>, 'user_id' | 'actor_name' | 'actor_email' | 'in_name_of'>;

const AS_OPERATOR = "The server's operator";
const LONGEST_DETAIL = 4000;

/** Names are copied, so that the log outlives accounts and renamings. */
export function actorOf(user: User, inNameOf: string = AS_OPERATOR): Actor {
  return {
    user_id: user.id,
    actor_name: fullName(user),
    actor_email: user.email ?? '',
    in_name_of: inNameOf,
  };
}

export const COMMAND_LINE: Actor = {
  user_id: null,
  actor_name: 'Command line',
  actor_email: '',
  in_name_of: AS_OPERATOR,
};

let entries = 0;

export async function recordAudit(
  { server, now }: Transaction,
  companyId: string,
  actor: Actor,
  action: string,
  whole: string,
): Promise<void> {
  const detail = whole.slice(0, LONGEST_DETAIL).toWellFormed();
  const words = [actor.actor_name, actor.actor_email, actor.in_name_of, action, detail];
  // The id breaks ties between entries of one millisecond, in the order that they were made.
  const id = `${(entries++).toString(36).padStart(8, '0')}-${newId()}`;
  await scopeTo(server, companyId)
    .insertInto('audit_log')
    .values({ id, at: now, ...actor, action, detail, search: words.join('\n').toLowerCase() })
    .execute();
}

/** For what people do to their own accounts, which goes in their own company's log. */
export async function auditAccount(
  tx: Transaction,
  user: User,
  action: string,
  detail: string,
): Promise<void> {
  const home = await tx.server
    .selectFrom('companies')
    .select(['id', 'name'])
    .where('id', '=', user.home_company_id)
    .executeTakeFirstOrThrow();
  await recordAudit(tx, home.id, actorOf(user, home.name), action, detail);
}

/** What concerns the whole server goes in the log of the operator's own company, once there is one. */
export async function auditServer(
  tx: Transaction,
  actor: Actor,
  action: string,
  detail: string,
): Promise<void> {
  const operator = await tx.server
    .selectFrom('users')
    .select('home_company_id')
    .where('is_operator', '=', 1)
    .executeTakeFirst();
  if (operator) await recordAudit(tx, operator.home_company_id, actor, action, detail);
}
