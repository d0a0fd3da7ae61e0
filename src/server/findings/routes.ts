import { byTab, type Finding, FINDING_TABS, listFindings } from '../../shared/contract/findings.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import { handle } from '../http/handle.ts';
import { requireSource } from '../sources/queries.ts';
import { countTabs, listTab } from './list.ts';
import { idsOfPage, searchFindings } from './search.ts';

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
    const found = input.search
      ? await searchFindings(db, source, rule.code, input.search)
      : undefined;
    const totals = await countTabs(db, { source, rule });
    const nextCursors = byTab<string | null>(() => null);
    for (const tab of FINDING_TABS) {
      if (found) totals[tab] = found[tab].length;
      // Looking for what is not there would read every finding.
      if (totals[tab] === 0 || (input.tab && input.tab !== tab)) continue;
      const page = await listTab(
        db,
        { source, rule, tab, ids: found && idsOfPage(found[tab], input) },
        input,
      );
      data[tab] = page.items;
      nextCursors[tab] = page.nextCursor;
    }
    return { data, totals, nextCursors };
  });
});

export const findingHandlers = [list];
