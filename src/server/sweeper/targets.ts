import { allowedAddresses } from '../../scanner/platforms/sweeper/net/addresses.ts';
import { sweeper } from '../../scanner/platforms/sweeper/platform.ts';
import {
  checkProof,
  PROOF_PATH,
  PROOF_RECORD_PREFIX,
  provingSiteOf,
} from '../../scanner/platforms/sweeper/proof.ts';
import { addTarget, getTargetProof, scanTargets } from '../../shared/contract/sweeper.ts';
import { scanStateOf } from '../../shared/domain/scan-state.ts';
import { parseTarget } from '../../shared/domain/web-target.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { derivedId } from '../ids.ts';
import { queueScan } from '../jobs/queue.ts';
import { accountView, accountViews } from '../sources/account-view.ts';
import { connectSource } from '../sources/connect-source.ts';
import { readSources } from '../sources/queries.ts';
import { settingsColumn } from '../sources/settings.ts';

export function requireTarget(
  typed: string,
  field: string,
): { url: string; name: string; host: string } {
  const parsed = parseTarget(typed);
  if ('problem' in parsed) throw new AppError('INVALID_INPUT', parsed.problem, { field });
  return parsed;
}

/** One target, or all of them. */
export async function readTargets(
  db: CompanyDb,
  id: string | undefined,
): Promise<Row<'sources'>[]> {
  const targets = (await readSources(db, [sweeper.code])).filter(
    (each) => each.id === (id ?? each.id),
  );
  if (id !== undefined && targets.length === 0)
    throw new AppError('NOT_FOUND', 'This site is not a target.');
  return targets;
}

/** A team server's scans leave from its address, so it does not take a company's word. Null elsewhere. */
function proofToken(host: string, { services, company }: CompanyContext): string | null {
  if (services.isLocal && !services.isShared) return null;
  return `parapet-verification=${derivedId('site proof', company.id, host)}`;
}

const describeProof = handle(getTargetProof, async ({ target }, context) => {
  const { url, name, host } = requireTarget(target, 'target');
  const token = proofToken(host, context);
  const isOperator = context.user.is_operator === 1;
  const fileUrl = new URL(PROOF_PATH, provingSiteOf(url, isOperator)).href;
  return {
    name,
    mayAllowPrivate: isOperator,
    proof: token === null ? null : { token, recordName: PROOF_RECORD_PREFIX + host, fileUrl },
  };
});

const add = handle(addTarget, async (input, context) => {
  const { target, allowsPrivate, ports, scanEveryHours } = input;
  const { tenant, services, user, audit, signal } = context;
  const { url, name, host } = requireTarget(target, 'target');
  if (allowsPrivate && !user.is_operator) {
    throw new AppError('FORBIDDEN', "Only this server's operator may let it scan its own network.");
  }
  const site = { url, allowsPrivate, ports };
  const connection = { ...site, dnsServer: services.endpoints.dnsServer };
  if (input.onlyIfFound) await allowedAddresses(connection, host, signal);
  const token = proofToken(host, context);
  if (token !== null) {
    const proving = provingSiteOf(url, user.is_operator === 1);
    const outcome = await checkProof({ ...connection, url: proving }, token);
    if (!outcome.isProven) {
      throw new AppError('PROOF_REQUIRED', `It is not proven yet that the company owns ${name}.`, {
        cure: outcome.problem,
      });
    }
  }
  const account = await tenant.write(async (db, tx) => {
    const id = await connectSource(db, context, 'SWEEPER', name, (_id, earlier) => ({
      name: earlier?.name ?? '',
      secret: null,
      scanEveryHours,
      settings: settingsColumn.write({ type: 'site', ...site }),
    }));
    const how = `${token === null ? 'confirmed' : 'proved'} that the company owns it`;
    await audit(
      tx,
      'account.connected',
      `Added the site ${name}, and ${how}${allowsPrivate ? '; private addresses are allowed' : ''}.`,
    );
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

const scan = handle(scanTargets, async ({ integrationId }, { tenant, services, audit }) => {
  const accounts = await tenant.write(async (db, tx) => {
    const targets = await readTargets(db, integrationId);
    for (const target of targets) await queueScan(db, target, tx.now);
    await audit(
      tx,
      'scan.started',
      `Started a scan of ${targets.map(({ account_id }) => account_id).join(', ') || 'no site'}.`,
    );
    return accountViews(db, targets, services);
  });
  services.jobs.wake();
  return { data: accounts.map((account) => ({ id: account.id, scanState: scanStateOf(account) })) };
});

export const targetHandlers = [describeProof, add, scan];
