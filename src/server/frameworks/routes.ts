import { listFrameworks } from '../../shared/contract/frameworks.ts';
import { handle, type Handler } from '../http/handle.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { judgeFrameworks } from './judge.ts';

const list = handle(listFrameworks, (_input, { tenant, services }) =>
  tenant.read(async (db) => {
    const { tallies } = await readOpportunities(db, services.now());
    return { data: await judgeFrameworks(db, tallies) };
  }),
);

export const frameworkHandlers: readonly Handler[] = [list];
