import { getCompany } from '../../shared/contract/company.ts';
import { listRevisions, type Manifest } from '../../shared/contract/sync.ts';
import { memberView } from '../auth/member.ts';
import { allAccess, type CompanyAccess } from '../companies/access.ts';
import { planOf } from '../companies/plans.ts';
import { companyHandlers } from '../companies/routes.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { assetsReader } from './assets.ts';
import { checklistsReader } from './checklists.ts';
import { alertsReader, devicesReader } from './endpoints.ts';
import { findingsReader } from './findings.ts';
import { overviewReader } from './overview.ts';
import { snapshotOf, type PartReader } from './part-reader.ts';
import { peopleReader } from './people.ts';
import { portfolioReader } from './portfolio.ts';
import { readStamps, revisionOf } from './revision.ts';
import { servePart } from './serve-part.ts';
import { sharedReportsReader, trustReader } from './trust.ts';

/** Fetched in this order. Deriving people can change the parts after it. */
const READERS: readonly PartReader[] = [
  portfolioReader,
  peopleReader,
  overviewReader,
  alertsReader,
  devicesReader,
  checklistsReader,
  trustReader,
  sharedReportsReader,
  findingsReader,
  assetsReader,
];

const manifest = handle(listRevisions, (_input, context) =>
  context.services.database.read(async (db) => {
    const { services, user } = context;
    const access = await allAccess(db, user.id, services.now());
    const stamps = await readStamps(db, [...access.keys()]);
    const companies: Manifest['companies'] = [];
    for (const company of access.values()) {
      const snapshot = snapshotOf(db, company, context);
      const revisions: Record<string, string> = {};
      for (const reader of READERS.filter((each) => mayKeep(each, company, services))) {
        revisions[reader.part.name] = await revisionOf(reader, snapshot, stamps.get(company.id));
      }
      companies.push({ company: await snapshot.ask(companyHandlers, getCompany, {}), revisions });
    }
    return { member: await memberView(db, user, services), companies };
  }),
);

export const syncHandlers = [manifest, ...READERS.map(servePart)];

/** Only decides what is listed. The part's own route checks access, like any other. */
function mayKeep(
  { part, appliesTo }: PartReader,
  company: CompanyAccess,
  { plans }: Services,
): boolean {
  return (
    company.role === 'ADMIN' &&
    planOf(company, plans).type === 'ESSENTIAL' &&
    !(part.ownCompanyOnly && company.managedBy) &&
    (appliesTo?.(company) ?? true)
  );
}
