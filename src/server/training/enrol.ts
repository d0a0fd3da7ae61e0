import { email as emailField } from '../../shared/contract/fields.ts';
import {
  enrolLearners,
  enrolMe,
  listCandidates,
  previewLearnerList,
  remindLearners,
  removeLearners,
  type Candidate,
} from '../../shared/contract/learners.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { byName } from '../by-name.ts';
import { saveRows } from '../db/batches.ts';
import { scopeTo, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { createInvite, sendInvite, type NewInvite } from '../members/invites.ts';
import { requireMayManageMembers } from '../members/queries.ts';
import { readCompanyPeople } from '../people/company-people.ts';
import { directoryEntries, isActive } from '../people/join.ts';
import { requireCourse, requireLesson } from './course.ts';
import { readLearnerList } from './learner-list.ts';
import { reminder } from './news.ts';
import { settleTraining, toldColumn } from './settle.ts';
import { colleagueOf, readStaff } from './staff.ts';
import {
  learnerId,
  readPlan,
  readTraining,
  requirePolicy,
  type Standing,
  type Training,
} from './standing.ts';
import { tell } from './tell.ts';

const MAILS_AT_ONCE = 10;

/** Someone who was removed gets their records back, and their time starts anew. Returns how many are new. */
async function enrol(
  db: CompanyDb,
  tx: CompanyTransaction,
  people: readonly Candidate[],
): Promise<number> {
  requirePolicy(await readPlan(db));
  const enrolled = await db
    .selectFrom('learners')
    .select('email')
    .where('removed_at', 'is', null)
    .execute();
  const known = new Set(enrolled.map(({ email }) => email));
  const rows = people
    .filter(({ email }) => !known.has(email))
    .map(({ email, name }) => ({
      id: learnerId(tx.companyId, email),
      email,
      name: name.toWellFormed() || email,
      enrolled_at: tx.now,
      joined_at: null,
      removed_at: null,
      reminded_at: null,
      told: toldColumn.write([]),
    }));
  await saveRows(db, 'learners', rows);
  await settleTraining(db, tx);
  return rows.length;
}

async function inviteStrangers(
  tx: Transaction,
  people: readonly Candidate[],
  context: CompanyContext,
): Promise<NewInvite[]> {
  const { company } = context;
  // The sample reaches no real people: they only show as invited.
  if (company.is_sample) return [];
  const staff = await readStaff(tx.server, company.id);
  const open = await scopeTo(tx.server, company.id)
    .selectFrom('invites')
    .select('email')
    .where('status', '=', 'open')
    .where('expires_at', '>', tx.now)
    .execute();
  const invited = new Set(open.map(({ email }) => email));
  const strangers = people.filter(({ email }) => !staff.has(email) && !invited.has(email));
  if (strangers.length > 0) await requireMayManageMembers(tx.server, company);
  const invites = [];
  for (const { email } of strangers)
    invites.push(await createInvite(tx, { email, role: 'EMPLOYEE' }, context));
  return invites;
}

const add = handle(enrolLearners, async (input, context) => {
  const { services, tenant, audit } = context;
  requireCourse(input.programId);
  requirePolicy(await tenant.read(readPlan));
  const people = [...new Map(input.people.map((person) => [person.email, person])).values()];
  // Invites and the company's data are under different locks. A retry finds the invites open.
  const created = await transact(services, null, (tx) => inviteStrangers(tx, people, context));
  const enrolled = await tenant.write(async (db, tx) => {
    await audit(
      tx,
      'training.enrolled',
      `Enrolled ${people.map(({ email }) => email).join(', ')}.`,
    );
    return enrol(db, tx, people);
  });
  const invites = [];
  for (let start = 0; start < created.length; start += MAILS_AT_ONCE) {
    const sending = created
      .slice(start, start + MAILS_AT_ONCE)
      .map(async (invite) => ({ ...(await sendInvite(invite, services)), email: invite.email }));
    invites.push(...(await Promise.all(sending)));
  }
  return { enrolled, invites };
});

const addMe = handle(enrolMe, (_input, { tenant, user, audit }) =>
  tenant.write(async (db, tx) => {
    await enrol(db, tx, [colleagueOf(user)]);
    await audit(tx, 'training.enrolled', 'Enrolled themselves.');
    return { success: true } as const;
  }),
);

function requireStandings({ standings }: Training, userIds: readonly string[]): Standing[] {
  const wanted = new Set(userIds);
  const found = standings.filter(({ learner }) => wanted.has(learner.id));
  if (found.length === wanted.size) return found;
  throw new AppError('NOT_FOUND', 'Someone chosen is not enrolled.', { cure: 'Reload the list.' });
}

const remove = handle(removeLearners, ({ programId, userIds }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    requireCourse(programId);
    const chosen = requireStandings(await readTraining(tx.server, tx.companyId, tx.now), userIds);
    await saveRows(
      db,
      'learners',
      chosen.map(({ learner }) => ({ ...learner, removed_at: tx.now })),
    );
    await settleTraining(db, tx);
    const emails = chosen.map(({ learner }) => learner.email).join(', ');
    await audit(tx, 'training.removed', `Took ${emails} off the course.`);
    return { success: true } as const;
  }),
);

const remind = handle(remindLearners, ({ videoId, userIds }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const lesson = videoId === undefined ? undefined : requireLesson({ videoId });
    const company = await readTraining(tx.server, tx.companyId, tx.now);
    const owing = requireStandings(company, userIds)
      .filter(({ learner }) => (learner.reminded_at ?? -Infinity) + HOUR <= tx.now)
      .map(({ tasks, ...who }) => ({
        ...who,
        open: tasks.filter(({ isOpen, slot }) => isOpen && (!lesson || slot.lesson === lesson)),
      }))
      .filter(({ open }) => open.length > 0);
    const policy = requirePolicy(company);
    await tell(
      tx,
      owing.map(({ colleague, open }) => ({
        to: colleague?.userId ?? null,
        news: reminder(open, policy),
      })),
    );
    await saveRows(
      db,
      'learners',
      owing.map(({ learner }) => ({ ...learner, reminded_at: tx.now })),
    );
    const emails = owing.map(({ learner }) => learner.email).join(', ');
    await audit(tx, 'training.reminded', `Reminded ${emails || 'nobody'} of their training.`);
    return { reminded: owing.length };
  }),
);

const candidates = handle(listCandidates, ({ programId }, { services, company }) =>
  services.database.read(async (server) => {
    requireCourse(programId);
    const { staff, standings } = await readTraining(server, company.id, services.now());
    const enrolled = new Set(standings.map(({ learner }) => learner.email));
    const { people, choices } = await readCompanyPeople(server, company.id);
    const directory = people.flatMap((person) => {
      const [entry] = directoryEntries(person);
      const emails = person
        .flatMap((account) => account.emails)
        .flatMap((each) => emailField.safeParse(each).data ?? []);
      const isKnown = emails.some((each) => enrolled.has(each) || staff.has(each));
      const isStaff =
        entry && !entry.isGuest && isActive(person) && !choices.get(person[0].id)?.is_hidden;
      return isStaff && !isKnown && emails[0]
        ? { name: entry.name.slice(0, 200), email: emails[0] }
        : [];
    });
    return {
      members: [...staff.values()].filter(({ email }) => !enrolled.has(email)).toSorted(byName),
      directory: directory.toSorted(byName),
    };
  }),
);

const preview = handle(previewLearnerList, async ({ programId, content, fileName }) => {
  requireCourse(programId);
  return readLearnerList(Buffer.from(content, 'base64'), fileName);
});

export const enrolHandlers = [add, addMe, remove, remind, candidates, preview];
