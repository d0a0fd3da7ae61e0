import type { z } from 'zod';
import { peoplePart } from '../../shared/offline/people.ts';
import { readMetrics, readMfaDays, readPeople } from '../people/queries.ts';
import { freshenPeople } from '../people/refresh.ts';
import type { PartReader } from './part-reader.ts';

const MOST_PEOPLE = 5_000;
const MFA_DAYS = 366;

export const peopleReader: PartReader<z.infer<typeof peoplePart.document>> = {
  part: peoplePart,
  // People are derived when they are read, so whatever they are derived from counts too.
  revision: { isDaily: true },
  prepare: ({ services, company }) => freshenPeople(services, company.id),
  read: (look, share) =>
    look(async ({ db, services }) => {
      const metrics = await readMetrics(db);
      return {
        people: await readPeople(db, Math.floor(MOST_PEOPLE * share)),
        total: metrics.totalUsers + metrics.totalHidden,
        metrics,
        mfaDays: await readMfaDays(db, MFA_DAYS, services.now()),
      };
    }),
};
