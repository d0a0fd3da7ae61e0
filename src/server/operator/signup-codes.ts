import { AppError } from '../app-error.ts';
import { auditServer, type Actor } from '../audit/record.ts';
import { newReadableCode, readableDigest } from '../auth/secrets.ts';
import type { Company } from '../companies/create.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';

export async function issueCodes(
  tx: Transaction,
  planId: string,
  count: number,
  actor: Actor,
): Promise<string[]> {
  const codes = Array.from({ length: count }, newReadableCode);
  const rows = codes.map((code) => ({
    id: newId(),
    code_hash: readableDigest(code),
    ending: code.slice(-4),
    plan_id: planId,
    created_at: tx.now,
  }));
  await tx.server.insertInto('signup_codes').values(rows).execute();
  await auditServer(
    tx,
    actor,
    'codes.issued',
    `Issued AppSumo codes for the plan ${planId}: ${count}.`,
  );
  return codes;
}

/** Returns what the code gives the new company. */
export async function redeemSignupCode(
  { server, now }: Transaction,
  code: string,
  companyName: string,
): Promise<Pick<Company, 'plan_id' | 'origin'>> {
  const row = await server
    .selectFrom('signup_codes')
    .selectAll()
    .where('code_hash', '=', readableDigest(code))
    .executeTakeFirst();
  if (!row || row.redeemed_at !== null) {
    throw new AppError(
      'EXPIRED',
      row ? 'This code was already redeemed.' : 'This code is not valid.',
      {
        cure: row
          ? 'Log in to the account that it created.'
          : 'Check it against the one that you were given.',
        field: 'appSumoCode',
      },
    );
  }
  await server
    .updateTable('signup_codes')
    .set({ redeemed_at: now, redeemed_by: companyName })
    .where('id', '=', row.id)
    .execute();
  return { plan_id: row.plan_id, origin: 'appsumo' };
}
