import {
  getCompany,
  updateCompany,
  WITHHELD,
  type CompanyDetails,
} from '../../shared/contract/company.ts';
import { isLapsed } from '../../shared/domain/plan.ts';
import type { ServerDb } from '../db/database.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { mayManageMembers, type CompanyAccess } from './access.ts';
import { renameCompany } from './create.ts';
import { planOf } from './plans.ts';

const read = handle(getCompany, (_input, { services, company }) =>
  services.database.read((db) => companyView(db, company, services)),
);

const update = handle(updateCompany, (input, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const { name = company.name } = input;
    await renameCompany(tx.server, company, name);
    // Only what was given is written: `company` was read before the lock was taken.
    const stored = await tx.server
      .updateTable('companies')
      .set((eb) => ({
        employees: input.numberOfEmployees,
        default_scan_hours: input.defaultScanHours ?? eb.ref('default_scan_hours'),
      }))
      .where('id', '=', company.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    const detail =
      name === company.name
        ? "Changed the company's settings."
        : `Renamed ${company.name} to ${name}.`;
    await audit(tx, 'company.changed', detail);
    return companyView(tx.server, { ...company, ...stored }, services);
  }),
);

export const companyHandlers = [read, update];

async function companyView(
  db: ServerDb,
  company: CompanyAccess,
  { plans, links }: Services,
): Promise<CompanyDetails> {
  const view: CompanyDetails = {
    id: company.id,
    name: company.name,
    logo: company.logo_id,
    companyType: company.provider_application === 'approved' ? 'SERVICE_PROVIDER' : 'COMPANY',
    providerApplication: company.provider_application,
    numberOfEmployees: company.employees,
    defaultScanHours: getCompany.output.shape.defaultScanHours.parse(company.default_scan_hours),
    isSample: company.is_sample === 1,
    role: company.role,
    managedBy: company.managedBy,
    mayManageMembers: await mayManageMembers(db, company),
    plan: {
      ...planOf(company, plans),
      status: company.subscription_status,
      isLapsed: isLapsed(company.subscription_status),
      manageUrl: links.managePlanUrl ?? null,
    },
  };
  return company.role === 'TRUST_MANAGE' ? forAuditor(view) : view;
}

/** The fields stay, for clients that expect them. The plan's type tells only that there is a report. */
function forAuditor(view: CompanyDetails): CompanyDetails {
  return {
    ...view,
    providerApplication: null,
    numberOfEmployees: null,
    plan: {
      id: WITHHELD,
      type: view.plan.type,
      quotas: { connections: 0, members: 0, clients: 0 },
      status: WITHHELD,
      isLapsed: false,
      manageUrl: null,
    },
  };
}
