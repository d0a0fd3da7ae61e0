import { z } from 'zod';
import { count } from '../contract/fields.ts';
import {
  getIdentityMetrics,
  getIdentityUser,
  getMfaAdoption,
  listIdentityUsers,
  userDetail,
} from '../contract/identity.ts';
import { DAY, dayOf } from '../domain/time.ts';
import { orderOf, queryUsers } from '../domain/user-query.ts';
import { devicesOwnedBy, devicesPart } from './devices.ts';
import { definePart, notKept } from './part.ts';

/** Drops what only a person's own page shows. */
const listed = listIdentityUsers.output.shape.data;

export const peoplePart = definePart({
  name: 'people',
  summary: "For offline review: the company's people, riskiest first, and their counts",
  document: z.object({
    people: z.array(userDetail),
    total: count,
    metrics: getIdentityMetrics.output.shape.data,
    mfaDays: getMfaAdoption.output.shape.data,
  }),
  answers: (answer) => [
    answer(getIdentityMetrics, (_input, { metrics }) => ({ data: metrics })),

    answer(getMfaAdoption, ({ days }, { mfaDays }, { now }) => ({
      data: mfaDays.filter(({ date }) => date >= dayOf(now - (days - 1) * DAY)),
    })),

    answer(listIdentityUsers, (query, { people, total, metrics }) => {
      const data = listed.parse(queryUsers(people, query));
      if (people.length === total) return { data };
      const { search, statusFilter, sortBy, limit } = query;
      const isByRisk =
        !search && !statusFilter && sortBy === 'riskScore' && orderOf(query) === 'desc';
      if (!isByRisk || data.users.length < limit) {
        const kept = people.length.toLocaleString('en-US');
        throw notKept(`Only the ${kept} riskiest people are kept on this computer, in that order.`);
      }
      const { totalUsers } = metrics;
      return { data: { ...data, total: totalUsers, totalPages: Math.ceil(totalUsers / limit) } };
    }),

    answer(getIdentityUser, async ({ userId }, { people }, { read }) => {
      const person = people.find((each) => each.userId === userId);
      if (!person) throw notKept('This person is not kept on this computer.');
      const deviceDetails = await read(devicesPart)
        .then((kept) => devicesOwnedBy(userId, kept).flatMap(({ records }) => records))
        .catch(() => null);
      return { ...person, deviceDetails };
    }),
  ],
});
