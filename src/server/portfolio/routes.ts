import {
  cancelClientScans,
  listClients,
  listPortfolioRules,
  scanClients,
  updateClient,
} from '../../shared/contract/portfolio.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { AppError } from '../app-error.ts';
import { isImported } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { enteredClientId } from '../auth/member.ts';
import { readRulebook } from '../catalogue.ts';
import { mayScan } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo, tenantOf } from '../db/tenant.ts';
import { transact } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { readImportedRules } from '../imports/rules.ts';
import { dropScanJob, queueScan } from '../jobs/queue.ts';
import { readMembers } from '../members/queries.ts';
import { readClients, requireProvider } from '../providers/clients.ts';
import { readSources } from '../sources/queries.ts';
import { isUnread, postureView, readClientFacts, readSummaries } from './queries.ts';
import { rulesColumn } from './summary.ts';

type RuleRow = RouteOutput<typeof listPortfolioRules>['data'][number];

const byName = new Intl.Collator('en', { numeric: true });

const list = handle(listClients, ({ isIncludedOpportunity }, context) =>
  context.services.database.read(async (db) => {
    const { services, company, user } = context;
    const clients = await ownClients(db, context);
    const facts = await readClientFacts(db, company.id, user.id);
    const summaries = await readSummaries(
      db,
      isIncludedOpportunity ? clients : [],
      'posture',
      services,
    );
    return {
      currentImpersonatedCompanyId: await enteredClientId(db, user),
      companies: clients.map(({ id, name, logo_id, linkId }) => {
        const summary = summaries.get(id);
        return {
          id,
          name,
          logo: logo_id,
          inviteId: linkId,
          hasMembers: facts.withMembers.has(id),
          analystIds: facts.analysts.get(linkId)?.map(({ user_id }) => user_id) ?? [],
          isMuted: facts.muted.has(linkId),
          posture: summary
            ? postureView(summary, facts.jobs.get(id)?.length ?? 0, services.now())
            : null,
        };
      }),
    };
  }),
);

const byRule = handle(listPortfolioRules, (_input, context) =>
  context.services.database.read(async (db) => {
    const clients = await ownClients(db, context);
    const summaries = await readSummaries(db, clients, 'rules', context.services);
    const postures = await readSummaries(db, clients, 'posture', context.services);
    const unread = clients.map(({ id }) => id).filter((id) => isUnread(postures.get(id)));
    const rules = await readRulebook(scopeTo(db, context.company.id), 'clients');
    const rows = new Map<string, RuleRow>();
    const imported = new Map<string, { title: string; priority: Priority }>();
    for (const [companyId, summary] of summaries) {
      const listed = rulesColumn.read(summary);
      // Only the client that imported a rule knows what it is called.
      if (listed.some(([code, platform]) => isImported(platform) && !imported.has(code))) {
        for (const rule of await readImportedRules(scopeTo(db, companyId))) {
          if (!imported.has(rule.code)) imported.set(rule.code, rule);
        }
      }
      for (const [code, platform, assets, oppo_id] of listed) {
        const rule = rules.find(code) ?? imported.get(code);
        if (!rule) continue;
        const row = rows.get(code) ?? {
          rule_code: code,
          rule_display_name: rule.title,
          rule_priority_id: rule.priority,
          platform,
          failing: [],
          notChecked: [],
        };
        rows.set(code, row);
        if (assets > 0) row.failing.push({ companyId, assets, oppo_id });
        else row.notChecked.push(companyId);
      }
    }
    for (const row of rows.values()) {
      const failing = new Set(row.failing.map(({ companyId }) => companyId));
      row.notChecked = [...new Set([...row.notChecked, ...unread])].filter(
        (id) => !failing.has(id),
      );
    }
    return {
      data: [...rows.values()].toSorted(
        (a, b) =>
          a.rule_priority_id - b.rule_priority_id ||
          b.failing.length - a.failing.length ||
          byName.compare(a.rule_code, b.rule_code),
      ),
    };
  }),
);

const scanAll = handle(scanClients, async ({ clientIds }, context) => {
  const { services, company, user, tenant, audit } = context;
  const all = await services.database.read((db) => ownClients(db, context));
  const wanted = new Set(clientIds ?? all.map(({ id }) => id));
  const chosen = all.filter(({ id }) => wanted.has(id));
  if (chosen.length < wanted.size) throw notAClient();
  const totals = { clients: 0, accounts: 0, skipped: 0 };
  for (const client of chosen) {
    if (!mayScan(client, services.plans)) {
      totals.skipped++;
      continue;
    }
    await tenantOf(services, client.id).write(async (db, tx) => {
      const sources = (await readSources(db)).filter(({ platform }) => !isImported(platform));
      if (sources.length === 0) return;
      for (const source of sources) await queueScan(db, source, tx.now);
      await recordAudit(
        tx,
        client.id,
        actorOf(user, company.name),
        'scan.started',
        'Started a scan of every account.',
      );
      totals.clients++;
      totals.accounts += sources.length;
    });
  }
  await tenant.write((_db, tx) =>
    audit(tx, 'scan.started', `Started scans of clients: ${totals.clients}.`),
  );
  services.jobs.wake();
  return totals;
});

const cancelAll = handle(cancelClientScans, async (_input, context) => {
  const { services, company, user, tenant, audit } = context;
  const scanning = await services.database.read(async (db) => {
    const { jobs } = await readClientFacts(db, company.id, user.id);
    return (await ownClients(db, context)).filter(({ id }) => jobs.has(id));
  });
  for (const { id } of scanning) {
    await tenantOf(services, id).write(async (db, tx) => {
      for (const source of await readSources(db)) await dropScanJob(db, source.id);
      const actor = actorOf(user, company.name);
      await recordAudit(tx, id, actor, 'scan.cancelled', 'Cancelled the scan of every account.');
    });
  }
  await tenant.write((_db, tx) =>
    audit(tx, 'scan.cancelled', `Cancelled scans of clients: ${scanning.length}.`),
  );
  services.jobs.wake();
  return { success: true } as const;
});

const update = handle(updateClient, ({ clientId, analystIds, isMuted }, context) =>
  transact(context.services, null, async (tx) => {
    const { server } = tx;
    const { company, user, audit } = context;
    const client = (await ownClients(server, context)).find(({ id }) => id === clientId);
    if (!client) throw notAClient();
    if (isMuted !== undefined) {
      const mute = { link_id: client.linkId, user_id: user.id };
      await server
        .deleteFrom('client_mutes')
        .where((eb) => eb.and(mute))
        .execute();
      if (isMuted) await server.insertInto('client_mutes').values(mute).execute();
    }
    if (analystIds) {
      const staff = await readMembers(server, company.id);
      const analysts = staff.filter(({ id, role }) => role === 'ADMIN' && analystIds.includes(id));
      if (analysts.length < new Set(analystIds).size) {
        throw new AppError('INVALID_INPUT', `An analyst must be an admin of ${company.name}.`, {
          field: 'analystIds',
        });
      }
      await server.deleteFrom('client_analysts').where('link_id', '=', client.linkId).execute();
      for (const { id } of analysts) {
        await server
          .insertInto('client_analysts')
          .values({ link_id: client.linkId, user_id: id })
          .execute();
      }
      const names =
        analysts.map(({ email, first_name }) => email ?? first_name).join(', ') || 'nobody';
      await audit(tx, 'client.assigned', `Assigned ${client.name} to ${names}.`);
    }
    return { success: true } as const;
  }),
);

export const portfolioHandlers = [list, byRule, scanAll, cancelAll, update];

async function ownClients(
  db: ServerDb,
  { company }: CompanyContext,
): ReturnType<typeof readClients> {
  requireProvider(company);
  return (await readClients(db, company.id)).toSorted((a, b) => byName.compare(a.name, b.name));
}

function notAClient(): AppError {
  return new AppError('NOT_FOUND', 'This company is not one of your clients.');
}
