import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { register } from '../../shared/contract/auth.ts';
import { issueSignupCodes, setPlan } from '../../shared/contract/operator.ts';
import { AppError } from '../app-error.ts';
import { COMMAND_LINE, recordAudit } from '../audit/record.ts';
import { createUser, updateUser, userByEmail } from '../auth/accounts.ts';
import { issueToken } from '../auth/one-time-tokens.ts';
import { hashNewPassword } from '../auth/passwords.ts';
import { openSession } from '../auth/sessions.ts';
import { comparableName, createCompany } from '../companies/create.ts';
import { requirePlan } from '../companies/plans.ts';
import { readConfig, type Plans } from '../config.ts';
import { migrate } from '../db/migrate.ts';
import { openDatabase, requireData, type DatabasePlace } from '../db/open.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { createLog } from '../log.ts';
import { deliverProviderInvites } from '../providers/invites.ts';
import {
  changePlan,
  decideApplication,
  readAllCompanies,
  type CompanyListing,
} from './decisions.ts';
import { issueCodes } from './signup-codes.ts';

// What `parapet admin` does. It works on the database itself, whether or not a server is running.

type Work<Result> = (tx: Transaction, plans: Plans) => Promise<Result>;

async function withAnyData<Result>(place: DatabasePlace, work: Work<Result>): Promise<Result> {
  const { logLevel, plans } = readConfig(process.env);
  const database = await openDatabase(place, createLog(logLevel));
  try {
    await migrate(database);
    // A running server's polls notice at their next round.
    const store = { database, now: Date.now, announce: (): void => undefined };
    return await transact(store, null, (tx) => work(tx, plans));
  } finally {
    await database.close();
  }
}

async function withData<Result>(place: DatabasePlace, work: Work<Result>): Promise<Result> {
  requireData(place);
  return withAnyData(place, work);
}

function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (error)
    throw new AppError('INVALID_INPUT', error.issues[0]?.message ?? z.prettifyError(error));
  return data;
}

async function findCompany(
  tx: Transaction,
  plans: Plans,
  nameOrId: string,
): Promise<CompanyListing> {
  const [company, twin] = (await readAllCompanies(tx.server, plans)).filter(
    ({ id, name }) => id === nameOrId || comparableName(name) === comparableName(nameOrId),
  );
  if (company && !twin) return company;
  throw new AppError(
    'NOT_FOUND',
    twin ? `Several companies are named ${nameOrId}.` : `There is no company ${nameOrId}.`,
    {
      cure: 'Give an id from `parapet admin companies`.',
    },
  );
}

export async function createAdmin(
  place: DatabasePlace,
  input: { companyName: string; email: string },
): Promise<typeof input & { companyId: string; password: string; token: string }> {
  const { companyName, email } = parse(
    register.input.pick({ companyName: true, email: true }),
    input,
  );
  const password = randomBytes(15).toString('base64url');
  const person = {
    email,
    password_hash: await hashNewPassword(password),
    first_name: email.slice(0, email.indexOf('@')),
    last_name: '',
  };
  return withAnyData(place, async (tx) => {
    const { id: companyId } = await createCompany(tx, { name: companyName });
    const user = await createUser(tx, person, { companyId, role: 'ADMIN' });
    await recordAudit(
      tx,
      companyId,
      COMMAND_LINE,
      'company.created',
      `Created ${companyName}, with the admin ${email}.`,
    );
    await deliverProviderInvites(tx, user);
    const token = await openSession(tx, user.id, {
      kind: 'api_token',
      name: 'parapet admin create',
    });
    return { companyName, email, companyId, password, token };
  });
}

export function listCompanies(place: DatabasePlace): Promise<CompanyListing[]> {
  return withData(place, (tx, plans) => readAllCompanies(tx.server, plans));
}

/** Returns the company's name. */
export function decide(
  place: DatabasePlace,
  company: string,
  isApproved: boolean,
): Promise<string> {
  return withData(place, async (tx, plans) => {
    const { id, name } = await findCompany(tx, plans, company);
    await decideApplication(tx, id, isApproved, COMMAND_LINE);
    return name;
  });
}

/** Returns the outcome, in words. */
export function choosePlan(
  place: DatabasePlace,
  company: string,
  change: { planId?: string; status?: string },
): Promise<string> {
  return withData(place, async (tx, plans) => {
    const { id } = await findCompany(tx, plans, company);
    return changePlan(tx, parse(setPlan.input, { ...change, id }), plans, COMMAND_LINE);
  });
}

export function makeCodes(
  place: DatabasePlace,
  wanted: { planId?: string; count: number },
): Promise<string[]> {
  return withData(place, (tx, plans) => {
    const { planId, count } = parse(issueSignupCodes.input, {
      ...wanted,
      planId: wanted.planId ?? plans[0].id,
    });
    return issueCodes(tx, requirePlan(planId, plans).id, count, COMMAND_LINE);
  });
}

/** The way back in for someone with no mail and no recovery code. Returns a reset token. */
export function allowReset(
  place: DatabasePlace,
  email: string,
  turnsMfaOff: boolean,
): Promise<string> {
  return withData(place, async (tx) => {
    const user = await userByEmail(tx.server, parse(register.input.shape.email, email));
    if (!user) throw new AppError('NOT_FOUND', `There is no account ${email}.`);
    if (turnsMfaOff) await updateUser(tx, user.id, { mfa_method: null, totp_secret: null });
    const detail = `Made a reset code for ${user.email}${turnsMfaOff ? ', and turned their MFA off' : ''}.`;
    await recordAudit(tx, user.home_company_id, COMMAND_LINE, 'user.reset_allowed', detail);
    return issueToken(tx, user.id, 'reset');
  });
}

export async function forgetKey(place: DatabasePlace): Promise<void> {
  await withData(place, (tx) =>
    tx.server.deleteFrom('server_settings').where('name', '=', 'key check').execute(),
  );
}
