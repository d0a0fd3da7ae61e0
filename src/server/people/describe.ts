import type { UserAccount, UserDetail } from '../../shared/contract/identity.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { identityRisk } from '../../shared/domain/risk.ts';
import { DAY } from '../../shared/domain/time.ts';
import { isoTime } from '../iso-time.ts';
import type { Account } from './accounts.ts';
import { anyOf, isActive, type Choices, type Person } from './join.ts';

export interface Surroundings {
  now: number;
  choices: Choices;
  /** Open findings, by account id. */
  findings: ReadonlyMap<string, UserDetail['findings']>;
  /** Ids of sources that need a licence to tell when someone signed in. */
  unlicensed: ReadonlySet<string | null>;
}

function statusOf(active: boolean | null): UserDetail['status'] {
  return active === null ? 'Unknown' : active ? 'Active' : 'Disabled';
}

function daysSince(time: number, now: number): number {
  return Math.max(0, Math.floor((now - time) / DAY));
}

function mfaOf(accounts: readonly Account[]): boolean | 'none' | null {
  const facts = accounts.flatMap(({ hasMfa }) => (hasMfa === 'none' ? [] : [hasMfa]));
  if (facts.length === 0) return 'none';
  return facts.includes(false) ? false : facts.includes(null) ? null : true;
}

function passwordAgeOf(accounts: readonly Account[], now: number): number | 'none' | null {
  const dates = accounts.map(({ passwordSetAt }) => passwordSetAt);
  const known = dates.filter((date) => typeof date === 'number');
  if (known.length > 0) return daysSince(Math.min(...known), now);
  return dates.includes(null) ? null : 'none';
}

/** An old sign-in on one platform says nothing of another that could not be read. */
function lastSeenOf(person: Person): {
  at: number | 'never' | null;
  on?: Account;
  isSure: boolean;
} {
  const dates = person.map(({ lastSeenAt }) => lastSeenAt);
  const isSure = !dates.includes(null);
  const at = Math.max(...dates.filter((date) => typeof date === 'number'));
  if (at > -Infinity) return { at, on: person[dates.indexOf(at)], isSure };
  return { at: isSure && dates.includes('never') ? 'never' : null, isSure };
}

function accountView(account: Account, choices: Choices): UserAccount {
  const { id, platform, name, emails, label, isAdmin, hasMfa, lastSeenAt } = account;
  const choice = choices.get(id);
  return {
    id,
    platform,
    integrationId: account.sourceId,
    accountName: account.sourceName,
    name,
    emails,
    label,
    status: statusOf(account.isActive),
    isAdmin,
    mfa: hasMfa === 'none' ? 'not_applicable' : hasMfa === null ? 'unknown' : hasMfa ? 'on' : 'off',
    lastSeen: typeof lastSeenAt === 'number' ? isoTime(lastSeenAt) : null,
    joinedBy: choice?.is_pinned ? (choice.linked_to === null ? 'unlinked' : 'linked') : 'email',
  };
}

/** `earlier` is the same person as last stored, to tell when their status changed. */
export function describePerson(
  person: Person,
  { now, choices, findings, unlicensed }: Surroundings,
  earlier: UserDetail | undefined,
): UserDetail {
  const [first] = person;
  const usable = person.filter((account) => account.isActive !== false);
  const counted = usable.length > 0 ? usable : person;
  const active = isActive(person);
  const status = statusOf(active);
  const seen = lastSeenOf(person);
  const lastSeen = typeof seen.at === 'number' ? isoTime(seen.at) : null;
  const idle = typeof seen.at === 'number' ? daysSince(seen.at, now) : seen.at;
  const platforms = [...new Set(person.map(({ platform }) => platform))];
  const own = person
    .flatMap(({ id }) => findings.get(id) ?? [])
    .toSorted((a, b) => a.rule_priority_id - b.rule_priority_id);
  const hasConsole = anyOf(usable.map(({ isAdmin }) => isAdmin));
  const facts = {
    hasMfa: mfaOf(counted),
    passwordAgeDays: passwordAgeOf(counted, now),
    daysSinceSeen: seen.isSure || (typeof idle === 'number' && idle <= 7) ? idle : null,
    isDisabled: active === null ? null : !active,
    hasConsole,
    hasCli: anyOf(usable.map(({ hasKeys }) => hasKeys)),
    applications: platforms.length,
    opportunities: own.length,
    criticality: hasConsole ? 4 : person.every(({ isGuest }) => isGuest) ? 1 : 2,
  };
  const { score, ...risk } = identityRisk(facts);
  const needsLicence = person.some(
    (each) => each.lastSeenAt === null && unlicensed.has(each.sourceId),
  );
  const hasChanged =
    earlier && earlier.status !== status && ![earlier.status, status].includes('Unknown');
  return {
    userId: first.id,
    name: first.name,
    email: person.flatMap(({ emails }) => emails)[0] ?? null,
    status,
    lastSeen,
    lastSeenState: lastSeen
      ? 'known'
      : seen.at === 'never'
        ? 'never'
        : needsLicence
          ? 'unlicensed'
          : 'unknown',
    passwordAge: typeof facts.passwordAgeDays === 'number' ? facts.passwordAgeDays : null,
    riskScore: active === null && facts.hasMfa === null ? null : score,
    isRiskIncomplete: risk.unknowns.length > 0,
    applications: platforms.map((code) => ({ code, platformName: PLATFORM_NAMES[code] })),
    opportunities: own.length,
    mfaEnabled: facts.hasMfa === 'none' ? null : facts.hasMfa,
    hasSignIn: facts.hasMfa !== 'none',
    consoleAccess: hasConsole,
    cliAccess: facts.hasCli,
    criticalityLevel: facts.criticality,
    profilePhotos: Object.fromEntries(
      person.flatMap(({ platform, avatarId }) => (avatarId ? [[platform, avatarId]] : [])),
    ),
    isHidden: choices.get(first.id)?.is_hidden === 1,
    risk,
    activityStatus: {
      lastSeen,
      status,
      daysSinceLastSeen: typeof idle === 'number' ? idle : null,
      platform: seen.on?.platform ?? null,
      lastStatusChange: hasChanged
        ? isoTime(now)
        : (earlier?.activityStatus.lastStatusChange ?? null),
    },
    accounts: person.map((account) => accountView(account, choices)),
    findings: own,
  };
}
