import { setTimeout as sleep } from 'node:timers/promises';
import { getMember } from '../../shared/contract/auth.ts';
import { getCompany } from '../../shared/contract/company.ts';
import type { Outcome } from '../../shared/contract/errors.ts';
import { pollNotifications } from '../../shared/contract/notifications.ts';
import type { Route } from '../../shared/contract/route.ts';
import { ROUTES } from '../../shared/contract/routes.ts';
import type { Manifest } from '../../shared/contract/sync.ts';
import { isPart, notKept, type Part } from '../../shared/offline/part.ts';
import { Refusal, refusal } from '../../shared/refusal.ts';
import type { Send } from '../send.ts';
import type { Documents } from './documents.ts';
import { readOwn, type Inbox } from './own-documents.ts';

const ANSWERS = new Map(
  ROUTES.filter(isPart).flatMap(({ answers }) => answers.map((each) => [each.route, each])),
);
const OF_THE_SESSION: readonly Route[] = [getMember, getCompany, pollNotifications];
const LONGEST_WAIT_MS = 25_000;

export function isCached(route: Route): boolean {
  return ANSWERS.has(route) || OF_THE_SESSION.includes(route);
}

/** Answers the routes that `isCached` from the copy. */
export function answerFromCache(documents: Documents, now: () => number): Send {
  async function answer(...[route, given, options]: Parameters<Send>): Promise<unknown> {
    const { data: input, error } = route.input.safeParse(given);
    if (error) throw new Refusal('INVALID_INPUT', error.issues[0]?.message ?? error.message);
    const session = await readOwn(documents, 'session');
    if (!session) throw notKept('There is no offline copy on this computer yet.');
    if (route === getMember) return session.member;
    if (route === pollNotifications) {
      return waitInInbox(await readOwn(documents, 'inbox'), session, input, options.signal);
    }

    const id = input.companyId ?? options.companyId ?? session.member.companyId;
    const company = session.companies.find((each) => each.company.id === id)?.company;
    if (!company) throw new Refusal('NO_COMPANY_ACCESS', 'You have no access to this company.');
    if (route === getCompany) return company;
    const read = async <Document>({ name: part }: Part<Document>): Promise<Document> => {
      const place = { user: session.member.userId, company: company.id, part };
      const document = await documents.read(place);
      if (document === undefined)
        throw notKept(`This part of ${company.name} is not kept on this computer.`);
      return document as Document;
    };
    return ANSWERS.get(route)?.run(input, { now: now(), read });
  }

  return async (...call): Promise<Outcome<unknown>> => {
    try {
      return { ok: true, value: await answer(...call) };
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, error: error.reason };
      console.error('The offline copy could not answer:', error);
      return refusal(
        'UNREACHABLE',
        'The team server cannot be reached, and the offline copy cannot be read.',
      );
    }
  };
}

/** Waits as the server would, or the window would ask without pause. */
async function waitInInbox(
  inbox: Inbox | undefined,
  { companies }: Manifest,
  known: Record<string, unknown>,
  signal: AbortSignal | undefined,
): Promise<Inbox> {
  if (!inbox) throw notKept('Your notifications are not kept on this computer yet.');
  const counts = ['readCount', 'pushedCount', 'newCount'] as const;
  const hasChanged = counts.some((count) => inbox[count] !== known[count]);
  // Being woken early is as good as the end of the wait.
  if (!hasChanged) await sleep(LONGEST_WAIT_MS, undefined, { signal }).catch(() => undefined);
  const permitted = new Set(companies.map(({ company }) => company.id));
  const data = inbox.data.filter(({ company }) => permitted.has(company.id));
  return { ...inbox, hasChanged, data };
}
