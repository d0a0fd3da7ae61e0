import type { PeopleConnection, Standing } from '../../scanner/platforms/people/facts.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { readSources } from '../sources/queries.ts';
import { errorColumn } from '../sources/settings.ts';
import { isDirectory, readAccounts, readMembers, type Account } from './accounts.ts';
import {
  anyOf,
  directoryEntries,
  emailKey,
  joinAccounts,
  type Choices,
  type Person,
} from './join.ts';
import { findDeletedOwners, wasDeleted, type DeletedOwners } from './last-owners.ts';
import { domainsColumn } from './rosters.ts';

export interface CompanyPeople {
  sources: Row<'sources'>[];
  people: Person[];
  choices: Choices;
  deleted: DeletedOwners;
  directories: 'none' | 'listed' | 'partly unread';
  /** Ids of the directories that must be reconnected: anyone may have left since their last scan. */
  lapsed: ReadonlySet<string | null>;
  /** Verified by the directories. */
  domains: string[];
}

function needsReconnect({ last_error }: Row<'sources'>): boolean {
  return last_error !== null && errorColumn.read(last_error).needsReconnect;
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
  const lapsed = new Set(suites.filter(needsReconnect).map(({ id }) => id));
  const isListed =
    lapsed.size === 0 &&
    suites.every(({ id }) => rosters.some((roster) => roster.source_id === id && roster.is_listed));
  const deleted = findDeletedOwners(accounts, choices, suites);
  return {
    deleted,
    sources,
    choices,
    lapsed,
    people: joinAccounts(accounts, choices, [...deleted.values()]),
    directories: suites.length === 0 ? 'none' : isListed ? 'listed' : 'partly unread',
    domains: [...new Set(rosters.flatMap(({ domains }) => domainsColumn.read(domains)))],
  };
}

function standingOf(person: Person, { directories, lapsed, deleted }: CompanyPeople): Standing {
  if (directories === 'none') return 'no directory';
  if (wasDeleted(person, deleted)) return directories === 'listed' ? 'deleted' : 'unread';
  const entries = directoryEntries(person);
  const active = anyOf(entries.map((each) => (lapsed.has(each.sourceId) ? null : each.isActive)));
  if (active) return 'active';
  // They could be active in the directory that was not read.
  if (active === null || directories === 'partly unread') return 'unread';
  return entries.length > 0 ? 'left' : 'absent';
}

function adminPlatforms(others: readonly Account[], isSure: boolean): string[] {
  const names = others
    .filter(({ isAdmin, isActive: active }) => isAdmin !== false && active !== false)
    .filter(({ isAdmin, isActive: active }) => Boolean(isAdmin && active) === isSure)
    .map(({ platform }) => PLATFORM_NAMES[platform]);
  return [...new Set(names)].toSorted();
}

/** The input of the people rules. Someone whose only account is in a directory can fail none. */
export function peopleConnection(company: CompanyPeople): PeopleConnection {
  const accounts = company.people.flatMap((person) =>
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
          standing: standingOf(person, company),
          alsoAdminOn,
          maybeAdminOn,
        },
      };
    }),
  );
  return { accounts };
}

/** For Slack's own rule. Undefined unless every directory was read. */
export function departedEmails(company: CompanyPeople): string[] | undefined {
  if (company.directories !== 'listed') return undefined;
  return company.people
    .filter((person) => ['left', 'deleted'].includes(standingOf(person, company)))
    .flatMap((person) => person.flatMap(({ emails }) => emails.map(emailKey)));
}
