import { randomUUID } from 'node:crypto';
import {
  AliasNode,
  DeleteQueryNode,
  InsertQueryNode,
  TableNode,
  UpdateQueryNode,
  type KyselyPlugin,
  type OperationNode,
  type QueryId,
} from 'kysely';
import type { ServerDb } from './database.ts';
import type { CompanyTables } from './schema.ts';

/** Nothing that is kept offline shows these, and they are written all the time. */
const UNSTAMPED: readonly string[] = [
  'audit_log',
  'events',
  'jobs',
  'refresh_leases',
  'sign_in_attempts',
  'consent_links',
  'trust_views',
  'trust_shares',
  'trust_requests',
  'report_schedules',
  'webhooks',
  'webhook_deliveries',
] satisfies (keyof CompanyTables)[];

/** What each open transaction has changed so far, by company. */
const changesIn = new WeakMap<ServerDb, Map<string, Set<string>>>();

/** Runs a transaction's work, then stamps whatever it changed in any company's tables. */
export async function stampingChanges<Result>(
  db: ServerDb,
  work: () => Promise<Result>,
): Promise<Result> {
  const changes = new Map<string, Set<string>>();
  changesIn.set(db, changes);
  const result = await work();
  // Always in one order, so that two transactions do not wait for each other's rows.
  for (const companyId of [...changes.keys()].toSorted()) {
    await stamp(db, companyId, [...(changes.get(companyId) ?? [])].toSorted());
  }
  return result;
}

/** Part of every company's scope, so that no write, present or future, can go unnoticed. */
export function noticeChanges(db: ServerDb, companyId: string): KyselyPlugin {
  const pending = new WeakMap<QueryId, string>();
  return {
    transformQuery({ node, queryId }) {
      const change = changeOf(node);
      if (change === undefined) return node;
      if (!changesIn.has(db)) throw new Error(`Write to ${change} through \`transact\`.`);
      pending.set(queryId, change);
      return node;
    },
    async transformResult({ result, queryId }) {
      const change = pending.get(queryId);
      const changes = changesIn.get(db);
      if (change !== undefined && (result.numAffectedRows ?? result.rows.length) > 0) {
        changes?.set(companyId, (changes.get(companyId) ?? new Set<string>()).add(change));
      }
      return result;
    },
  };
}

/** A deletion is told apart, since it may cascade to tables that the query does not name. */
function changeOf(node: OperationNode): string | undefined {
  if (InsertQueryNode.is(node)) return stampedName(node.into);
  if (UpdateQueryNode.is(node)) return stampedName(node.table);
  const emptied = DeleteQueryNode.is(node) ? stampedName(node.from.froms[0]) : undefined;
  return emptied && `${emptied} deleted`;
}

function stampedName(source: OperationNode | undefined): string | undefined {
  const table = source && AliasNode.is(source) ? source.node : source;
  const name = table && TableNode.is(table) ? table.table.identifier.name : 'unknown';
  return UNSTAMPED.includes(name) ? undefined : name;
}

async function stamp(db: ServerDb, companyId: string, changes: string[]): Promise<void> {
  // The same transaction may have deleted it.
  const exists = db.selectFrom('companies').select('id').where('id', '=', companyId);
  if (!(await exists.executeTakeFirst())) return;
  const latest = { stamp: randomUUID() };
  await db
    .insertInto('revisions')
    .values(changes.map((change) => ({ company_id: companyId, change, ...latest })))
    .onConflict((conflict) => conflict.columns(['company_id', 'change']).doUpdateSet(latest))
    .execute();
}
