import type { PeopleConnection, Standing } from '../../scanner/platforms/people/facts.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { readSources } from '../sources/queries.ts';
import { isDirectory, readAccounts, readMembers, type Account } from './accounts.ts';
import { emailKey, isActive, joinAccounts, type Choices, type Person } from './join.ts';
import { domainsColumn } from './rosters.ts';

export interface CompanyPeople {
  sources: Row<'sources'>[];
  people: Person[];
  choices: Choices;
  directories: 'none' | 'listed' | 'partly unread';
  /** Verified by the directories. */
  domains: string[];
}

export async function readCompanyPeople(
  server: ServerDb,
  companyId: string,
): Promise<CompanyPeople> {
  const db = scopeTo(server, companyId);
  const sources = await readSources(db);
  const accounts = await readAccounts(db, sources, await readMembers(server, companyId), companyId);
  const chosen = await db.selectFrom('account_choices').selectAll().execute();
  const choices = new Map(chosen.map((choice) => [choice.id, choice]));
  const rosters = await db.selectFrom('rosters').selectAll().execute();
  const suites = sources.filter(isDirectory);
  const isListed = suites.every(({ id }) =>
    rosters.some((roster) => roster.source_id === id && roster.is_listed),
  );
  return {
    sources,
    choices,
    people: joinAccounts(accounts, choices),
    directories: suites.length === 0 ? 'none' : isListed ? 'listed' : 'partly unread',
    domains: [...new Set(rosters.flatMap(({ domains }) => domainsColumn.read(domains)))],
  };
}

function standingOf(person: Person, directories: CompanyPeople['directories']): Standing {
  if (directories === 'none') return 'no directory';
  const isThere = person.some(isDirectory);
  const active = isThere && isActive(person);
  if (active) return 'active';
  // They could be active in the directory that was not read.
  if (active === null || directories === 'partly unread') return 'unread';
  return isThere ? 'left' : 'absent';
}

function adminPlatforms(others: readonly Account[], isSure: boolean): string[] {
  const names = others
    .filter(({ isAdmin, isActive: active }) => isAdmin !== false && active !== false)
    .filter(({ isAdmin, isActive: active }) => Boolean(isAdmin && active) === isSure)
    .map(({ platform }) => PLATFORM_NAMES[platform]);
  return [...new Set(names)].toSorted();
}

/** The input of the people rules. Someone whose only account is in a directory can fail none. */
export function peopleConnection({ people, directories }: CompanyPeople): PeopleConnection {
  const accounts = people.flatMap((person) =>
    person.flatMap((account) => {
      const others = person.filter(({ platform }) => platform !== account.platform);
      const alsoAdminOn = adminPlatforms(others, true);
      const maybeAdminOn = adminPlatforms(others, false);
      const isInDirectory = isDirectory(account);
      const mayBeAdmin = account.isAdmin !== false && alsoAdminOn.length + maybeAdminOn.length > 0;
      if (isInDirectory && !mayBeAdmin) return [];
      const platform = PLATFORM_NAMES[account.platform];
      const place = account.sourceId === null ? platform : `${platform}, ${account.sourceName}`;
      return {
        externalId: account.id,
        resource: account.emails[0] ?? account.externalId,
        name: `${account.name} (${place})`,
        account: {
          platform,
          isInDirectory,
          isActive: account.isActive,
          isGuest: account.isGuest,
          isAdmin: account.isAdmin,
          hasMfa: account.hasMfa,
          hasEmail: account.emails.length > 0,
          standing: standingOf(person, directories),
          alsoAdminOn,
          maybeAdminOn,
        },
      };
    }),
  );
  return { accounts };
}

/** For Slack's own rule. Undefined unless every directory was read. */
export function departedEmails({ people, directories }: CompanyPeople): string[] | undefined {
  if (directories !== 'listed') return undefined;
  return people
    .filter((person) => standingOf(person, directories) === 'left')
    .flatMap((person) => person.flatMap(({ emails }) => emails.map(emailKey)));
}
