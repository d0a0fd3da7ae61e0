import { expect, test } from 'vitest';
import { CHECKLIST_PLATFORMS } from '../../../shared/domain/checklist.ts';
import { checklists } from './platform.ts';
import { itemsOf } from './templates.ts';

test.each(CHECKLIST_PLATFORMS)(
  'each of 12 to 20 questions on %s decides one rule',
  async (template) => {
    const items = itemsOf(template);
    expect(items.length).toBeGreaterThanOrEqual(12);
    expect(items.length).toBeLessThanOrEqual(20);
    for (const { code, question } of items) {
      expect(question).toMatch(/\?$/);
      const answers = { [code]: { answer: 'no', by: 'Ada', at: 0 } } as const;
      const { findings } = await checklists.scan({ template, account: 'a', answers }, { now: 0 });
      expect(findings).toHaveLength(items.length);
      expect(findings.filter(({ verdict }) => verdict !== 'unknown')).toMatchObject([
        { rule: code, verdict: 'fail' },
      ]);
    }
  },
);
