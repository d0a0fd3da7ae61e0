import {
  getColleagueAccess,
  setColleagueAccess,
  type ColleagueAccess,
} from '../../shared/contract/colleagues.ts';
import { AppError } from '../app-error.ts';
import { actorOf, auditServer } from '../audit/record.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';

function statusOf({ colleagues, isLocal, isShared }: Services): ColleagueAccess {
  return { isAvailable: isLocal && !isShared, ...colleagues.status() };
}

const read = handle(getColleagueAccess, async (_input, { services }) => statusOf(services));

const change = handle(setColleagueAccess, async (input, { services, user }) => {
  if (!statusOf(services).isAvailable) {
    throw new AppError('CONFLICT', 'Colleagues reach this server at its own address.');
  }
  await services.colleagues.set(input);
  const detail = input.isOn
    ? `Let colleagues reach ${services.colleagues.url()}.`
    : 'Closed this computer to colleagues.';
  await transact(services, null, (tx) =>
    auditServer(tx, actorOf(user), 'server.colleagues', detail),
  );
  return statusOf(services);
});

export const colleagueHandlers = [read, change];
