import { sql, type CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addPlansAndPriorities(
  db: ServerDb,
  dialect: Database['dialect'],
): Promise<void> {
  const key = keyType(dialect);
  const owned = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', key, partOf('companies'));
  const steps = [
    owned('rule_settings')
      .addColumn('rule_code', key, required)
      .addColumn('scope', key, required)
      .addColumn('priority', 'integer')
      .addColumn('reason', 'text', required)
      .addColumn('set_by', 'text', required)
      .addColumn('set_at', 'bigint', required)
      .addPrimaryKeyConstraint('rule_settings_key', ['company_id', 'scope', 'rule_code']),
    owned('assignments')
      .addColumn('id', key, primary)
      .addColumn('source_id', key, partOf('sources'))
      .addColumn('rule_code', key, required)
      .addColumn('user_id', key, required)
      .addColumn('name', 'text', required),
    db.schema
      .createIndex('assignments_by_rule')
      .on('assignments')
      .columns(['source_id', 'rule_code']),
    db.schema.alterTable('opportunities').addColumn('assignees', 'text'),
    owned('change_counts')
      .addColumn('source_id', key, partOf('sources'))
      .addColumn('rule_code', key, required)
      .addColumn('day', 'integer', required)
      .addColumn('kind', key, required)
      .addColumn('findings', 'integer', required)
      .addColumn('failed_for', 'double precision', required)
      .addPrimaryKeyConstraint('change_counts_key', ['source_id', 'rule_code', 'day', 'kind']),
    db.schema
      .createIndex('change_counts_by_day')
      .on('change_counts')
      .columns(['company_id', 'day']),
    db.schema.alterTable('events').addColumn('kind', key),
    db.schema.createIndex('events_by_asset').on('events').columns(['asset_id', 'at']),
    owned('assistant_models')
      .addColumn('provider', 'text', required)
      .addColumn('model', 'text', required)
      .addColumn('base_url', 'text', required)
      .addColumn('secret', 'text')
      .addColumn('wait_seconds', 'integer', required)
      .addPrimaryKeyConstraint('assistant_models_key', ['company_id']),
  ];
  for (const step of steps) await step.execute();
  await classifyEarlierEvents(db);
  await db.schema
    .createIndex('events_by_kind')
    .on('events')
    .columns(['company_id', 'kind', 'at', 'id'])
    .where(sql.ref('kind'), 'is not', null)
    .execute();
}

/** Formats 1 to 9 wrote a finding's state first and its gap last, so no JSON need be parsed. */
async function classifyEarlierEvents(db: ServerDb): Promise<void> {
  const fails = sql.lit('{"state":"fail"%');
  const passes = sql.lit('{"state":"pass"%');
  const wasRead = sql.lit('%"gap":null}');
  const earlier = sql`from events as earlier where earlier.asset_id = events.asset_id
    and earlier.rule_code = events.rule_code and earlier.at < events.at`;
  await sql`update events set kind = case
      when "after" like ${fails} and coalesce("before", '') not like ${fails} then
        case when exists (select 1 ${earlier} and earlier."after" like ${fails})
          then 'back' else 'new' end
      when "before" like ${fails} and "after" not like ${fails} then 'fixed'
      when ("before" like ${fails} or "before" like ${passes})
        and "before" like ${wasRead} and "after" not like ${wasRead} then 'unchecked'
    end
    where subject = 'finding' and ("before" is not null or "after" like ${fails})`.execute(db);
  await sql`insert into change_counts
      (company_id, source_id, rule_code, day, kind, findings, failed_for)
    select company_id, source_id, rule_code, day, kind, count(*), sum(failed_for) from (
      select company_id, source_id, rule_code, kind, at / 86400000 as day,
        case when kind = 'fixed'
          then at - coalesce((select max(earlier.at) ${earlier} and earlier.kind in ('new', 'back')), at)
          else 0 end as failed_for
      from events where kind is not null
    ) as changes
    group by company_id, source_id, rule_code, day, kind`.execute(db);
}
