import {
  getAssistantModel,
  removeAssistantModel,
  setAssistantModel,
} from '../../shared/contract/assistant.ts';
import { AppError } from '../app-error.ts';
import { ownCompanies } from '../companies/access.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';

export interface ChosenModel extends Row<'assistant_models'> {
  owner: { id: string; name: string };
}

/**
 * The company's own model. Without one, a provider's staff use their provider's, and a visitor to
 * the sample uses that of a company where they are an admin.
 */
export function findModel({
  services,
  company,
  user,
}: CompanyContext): Promise<ChosenModel | null> {
  return services.database.read(async (db) => {
    const lenders = company.is_sample
      ? (await ownCompanies(db, user.id, services.now())).filter(({ role }) => role === 'ADMIN')
      : [company.managedBy ?? []].flat();
    for (const owner of [company, ...lenders]) {
      const models = scopeTo(db, owner.id).selectFrom('assistant_models');
      const row = await models.selectAll().executeTakeFirst();
      if (row) return { ...row, owner };
    }
    return null;
  });
}

const get = handle(getAssistantModel, async (_input, context) => {
  const chosen = await findModel(context);
  return {
    data: chosen && {
      provider: chosen.provider,
      model: chosen.model,
      baseUrl: chosen.base_url,
      waitSeconds: chosen.wait_seconds,
      hasKey: chosen.secret !== null,
      borrowedFrom: chosen.owner.id === context.company.id ? null : chosen.owner.name,
    },
  };
});

const set = handle(setAssistantModel, async (input, { tenant, company, services, audit }) => {
  const { provider, model, apiKey } = input;
  // People paste the whole address of the call as often as its base.
  const baseUrl = input.baseUrl.replace(/(\/(chat\/completions|messages))?\/{0,9}$/, '');
  await services.outbound.requireAllowed(baseUrl);
  await tenant.write(async (db, tx) => {
    const earlier = await db.deleteFrom('assistant_models').returningAll().executeTakeFirst();
    // Otherwise any admin could read the key, by having it sent to a server of their own.
    const kept = earlier?.base_url === baseUrl ? earlier.secret : null;
    const secret = apiKey ? services.vault.seal(apiKey, company.id) : kept;
    if (secret === null && provider !== 'compatible') {
      throw new AppError('INVALID_INPUT', 'API key is required!', { field: 'apiKey' });
    }
    await db
      .insertInto('assistant_models')
      .values({ provider, model, base_url: baseUrl, secret, wait_seconds: input.waitSeconds })
      .execute();
    await audit(tx, 'assistant.changed', `Set the assistant's model to ${model} at ${baseUrl}.`);
  });
  return { success: true } as const;
});

const remove = handle(removeAssistantModel, (_input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    await db.deleteFrom('assistant_models').execute();
    await audit(tx, 'assistant.changed', "Removed the assistant's model.");
    return { success: true } as const;
  }),
);

export const modelChoiceHandlers = [get, set, remove];
