import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { getCompany } from '../../shared/contract/company.ts';
import { listRevisions, type Manifest } from '../../shared/contract/sync.ts';
import { MOST_PART_BYTES, PART_EXTENSION, PART_TYPE } from '../../shared/offline/part.ts';
import { AppError } from '../app-error.ts';
import { memberView } from '../auth/member.ts';
import { allAccess, type CompanyAccess } from '../companies/access.ts';
import { planOf } from '../companies/plans.ts';
import { companyHandlers } from '../companies/routes.ts';
import { handle, type Handler } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { findingsReader } from './findings.ts';
import { overviewReader } from './overview.ts';
import { snapshotOf, type PartReader, type Snapshot } from './part-reader.ts';
import { peopleReader } from './people.ts';
import { portfolioReader } from './portfolio.ts';
import { readStamps, revisionOf } from './revision.ts';

/** Fetched in this order. Deriving people can change the parts after it. */
const READERS: readonly PartReader[] = [
  portfolioReader,
  peopleReader,
  overviewReader,
  findingsReader,
];

const SHARES = [1, 1 / 2, 1 / 4, 1 / 16, 1 / 64];

const manifest = handle(listRevisions, (_input, context) =>
  context.services.database.read(async (db) => {
    const { services, user } = context;
    const access = await allAccess(db, user.id);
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

export const syncHandlers = [manifest, ...READERS.map(serve)];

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

function serve(reader: PartReader): Handler {
  return handle(reader.part, async (_input, context) => {
    const { services, company } = context;
    await reader.prepare?.(context);
    const { revision, json } = await services.database.read(async (db) => {
      const snapshot = snapshotOf(db, company, context);
      const stamps = await readStamps(db, [company.id]);
      return {
        revision: await revisionOf(reader, snapshot, stamps.get(company.id)),
        json: await readWithinBounds(reader, snapshot),
      };
    });
    return {
      fileName: revision + PART_EXTENSION,
      contentType: PART_TYPE,
      content: await promisify(gzip)(json),
    };
  });
}

async function readWithinBounds({ part, read }: PartReader, snapshot: Snapshot): Promise<string> {
  for (const share of SHARES) {
    // Parsing drops what the contract does not name, as it does for any other answer.
    const json = JSON.stringify(part.document.parse(await read(snapshot, share)));
    if (Buffer.byteLength(json) <= MOST_PART_BYTES) return json;
  }
  throw new AppError('TOO_LARGE', `This company's ${part.name} is too large to keep offline.`);
}
