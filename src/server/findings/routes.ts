import {
  FINDING_TABS,
  listFindings,
  type Finding,
  type FindingTab,
} from '../../shared/contract/findings.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import { handle } from '../http/handle.ts';
import { requireSource } from '../sources/queries.ts';
import { countTab, listTab } from './list.ts';

function byTab<Value>(initial: () => Value): Record<FindingTab, Value> {
  return {
    nonCompliant: initial(),
    compliant: initial(),
    exemptions: initial(),
    notChecked: initial(),
  };
}

const list = handle(listFindings, async (input, { tenant }) => {
  if (input.cursor && !input.tab) {
    throw new AppError('INVALID_INPUT', 'A cursor needs the tab that it came from.', {
      field: 'tab',
    });
  }
  return tenant.read(async (db) => {
    const rule = (await readRulebook(db)).require(input.ruleCode);
    const source = await requireSource(db, input.integrationId);
    const data = byTab<Finding[]>(() => []);
    const totals = byTab(() => 0);
    const nextCursors = byTab<string | null>(() => null);
    for (const tab of FINDING_TABS) {
      const listing = { source, rule, tab, search: input.search };
      totals[tab] = await countTab(db, listing);
      if (input.tab && input.tab !== tab) continue;
      const page = await listTab(db, listing, input);
      data[tab] = page.items;
      nextCursors[tab] = page.nextCursor;
    }
    return { data, totals, nextCursors };
  });
});

export const findingHandlers = [list];
