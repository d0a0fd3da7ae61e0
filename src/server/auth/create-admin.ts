import { randomBytes } from 'node:crypto';
import { register } from '../../shared/contract/auth.ts';
import { readConfig } from '../config.ts';
import { migrate } from '../db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../db/open.ts';
import { createLog } from '../log.ts';
import { createCompanyWithAdmin } from './accounts.ts';
import { hashPassword } from './passwords.ts';
import { openSession } from './sessions.ts';

interface NewAdmin {
  companyName: string;
  email: string;
}

/** For the command line: works on the database itself, whether or not a server is running. */
export async function createAdmin(
  place: DatabasePlace,
  input: NewAdmin,
): Promise<NewAdmin & { companyId: string; password: string; token: string }> {
  const { data, error } = register.input.pick({ companyName: true, email: true }).safeParse(input);
  if (error) throw new Error(error.issues[0]?.message);
  const password = randomBytes(15).toString('base64url');
  const person = {
    email: data.email,
    password_hash: await hashPassword(password),
    first_name: data.email.slice(0, data.email.indexOf('@')),
    last_name: '',
    job_title: '',
  };
  const database = await openDatabase(place, createLog(readConfig(process.env).logLevel));
  try {
    await migrate(database);
    return await database.write(null, async (db) => {
      const user = await createCompanyWithAdmin(db, data.companyName, person, Date.now());
      const token = await openSession(db, user.id, 'api_token', Date.now());
      return { ...data, companyId: user.home_company_id, password, token };
    });
  } finally {
    await database.close();
  }
}
