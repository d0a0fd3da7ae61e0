import { z } from 'zod';
import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import { sortBy } from '../../../engine/order.ts';
import { type AssetRef, notUnderstood } from '../../../engine/read.ts';
import { by, detail, type GwsReads } from '../define.ts';
import type { SignInWarning, User, WarningsByUser } from '../facts.ts';
import type { GwsSession } from '../session.ts';
import { COMPROMISE, SUSPICION, type WarningKind } from '../warnings.ts';

const CALL = 'reports.activities.list';
const PATH = '/activity/users/all/applications/login';

const parameter = z.object({ name: z.string(), value: z.string().optional() });
const activity = z.object({
  id: z.object({ time: z.iso.datetime({ offset: true }).transform(Date.parse) }),
  actor: z.object({ email: z.string().optional(), profileId: z.string().optional() }).optional(),
  events: z.array(z.object({ name: z.string(), parameters: z.array(parameter).default([]) })),
});

async function readLog(google: GwsSession, { days, events }: WarningKind): Promise<WarningsByUser> {
  const since = google.now - days * DAY;
  const startTime = new Date(since).toISOString();
  const pages = await Promise.all(
    Object.keys(events).map((eventName) =>
      google.list({ call: CALL, path: PATH, query: { eventName, startTime } }, 'items', activity),
    ),
  );
  const log: WarningsByUser = new Map();
  for (const { id, actor, events: happened } of pages.flat()) {
    for (const { name, parameters } of happened) {
      if (!Object.hasOwn(events, name) || id.time < since) continue;
      // Google is the actor of the warnings that it raises itself, and names the user apart.
      const affected = parameters.find((each) => each.name === 'affected_email_address')?.value;
      const subjects = affected ? [affected] : [actor?.email ?? [], actor?.profileId ?? []].flat();
      if (subjects.length === 0) throw notUnderstood(CALL, `a ${name} event names no user.`);
      for (const subject of subjects.map((each) => each.toLowerCase())) {
        log.set(subject, [...(log.get(subject) ?? []), { event: name, day: dayOf(id.time) }]);
      }
    }
  }
  return log;
}

/** The latest warning of each event. A renamed user keeps the old address as an alias. */
function warningsOf(log: WarningsByUser, { externalId }: AssetRef, user: User): SignInWarning[] {
  const all = [externalId, ...user.emails].flatMap((subject) => log.get(subject) ?? []);
  const sorted = sortBy(all, ({ event, day }) => `${event} ${day}`);
  return sorted.filter(({ event }, index) => sorted[index + 1]?.event !== event);
}

export const warningReads: GwsReads<
  'compromiseLog' | 'compromises' | 'suspicionLog' | 'suspicions'
> = {
  compromiseLog: detail({
    ...by(CALL),
    on: 'customer',
    isTransient: true,
    read: (google) => readLog(google, COMPROMISE),
  }),
  compromises: detail({
    ...by(CALL),
    on: 'user',
    needs: ['user', 'compromiseLog'],
    read: (_google, asset, { user, compromiseLog }) => warningsOf(compromiseLog, asset, user),
  }),
  suspicionLog: detail({
    ...by(CALL),
    on: 'customer',
    isTransient: true,
    read: (google) => readLog(google, SUSPICION),
  }),
  suspicions: detail({
    ...by(CALL),
    on: 'user',
    needs: ['user', 'suspicionLog'],
    read: (_google, asset, { user, suspicionLog }) => warningsOf(suspicionLog, asset, user),
  }),
};
