import { assignPolicy, remindOfPolicy } from '../../shared/contract/policies.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { saveRows } from '../db/batches.ts';
import { handle } from '../http/handle.ts';
import { readStaff } from '../training/staff.ts';
import { isInForce, readAudience, requirePolicy } from './queries.ts';
import { askToAcknowledge, dropReaders, newReader, settlePolicies } from './settle.ts';

const assign = handle(assignPolicy, ({ id, isForEveryone, emails }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const policy = await requirePolicy(db, id);
    const staff = await readStaff(tx.server, tx.companyId);
    const chosen = new Set(isForEveryone ? staff.keys() : emails);
    const stranger = [...chosen].find((email) => !staff.has(email));
    if (stranger !== undefined) {
      throw new AppError('INVALID_INPUT', `${stranger} is not an admin or employee here.`, {
        cure: 'Invite them under Management first.',
        field: 'emails',
      });
    }
    const { readers } = await readAudience(db, policy, staff);
    await dropReaders(
      db,
      [...readers.values()].filter(({ email }) => !chosen.has(email)),
    );
    await saveRows(
      db,
      'policy_readers',
      [...chosen].filter((email) => !readers.has(email)).map((email) => newReader(id, email)),
    );
    await db
      .updateTable('policies')
      .set({ is_for_everyone: isForEveryone ? 1 : 0 })
      .where('id', '=', id)
      .execute();
    await settlePolicies(db, tx, id);
    const whom = isForEveryone ? 'everyone' : [...chosen].join(', ') || 'nobody';
    await audit(tx, 'policy.assigned', `Assigned “${policy.title}” to ${whom}.`);
    return { success: true } as const;
  }),
);

const remind = handle(remindOfPolicy, ({ id }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const policy = await requirePolicy(db, id);
    if (!isInForce(policy)) throw new AppError('CONFLICT', 'This policy is not published.');
    const { readers, owing } = await readAudience(
      db,
      policy,
      await readStaff(tx.server, tx.companyId),
    );
    const people = owing.filter(
      ({ email }) => (readers.get(email)?.reminded_at ?? -Infinity) + HOUR <= tx.now,
    );
    await askToAcknowledge(db, tx, policy, people, true);
    const told = { told_version: policy.version, reminded_at: tx.now };
    await saveRows(
      db,
      'policy_readers',
      people.map(({ email }) => ({ ...newReader(id, email), ...told })),
    );
    const whom = people.map(({ email }) => email).join(', ') || 'nobody';
    await audit(tx, 'policy.reminded', `Sent a reminder of “${policy.title}” to ${whom}.`);
    return { reminded: people.length };
  }),
);

export const audienceHandlers = [assign, remind];
