import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradeOf, scoreOf, type RuleTally } from './grade.ts';
import type { Priority } from './priority.ts';

const tally = (priority: Priority, failing: number, passing = 0, exempted = 0): RuleTally => ({
  rule: `rule-${priority}`,
  priority,
  failing,
  passing,
  exempted,
});

test.each<[string, RuleTally[], Priority[]]>([
  ['Not graded', [], []],
  ['Not graded', [tally(1, 0)], [1]],
  ['A+', [tally(1, 0, 1), tally(2, 0, 0, 3)], []],
  ['A+ at best', [tally(1, 0, 1)], [3]],
  ['A', [tally(3, 1)], [3]],
  ['B', [tally(3, 1), tally(2, 1)], [2, 3]],
  ['B at best', [tally(2, 1)], [1]],
  ['C', [tally(2, 1), tally(1, 1)], [1]],
])('the grade is %s for %j with %j unread', (label, tallies, unread) => {
  expect(gradeOf(tallies, unread).label).toBe(label);
});

test.each<[number | null, RuleTally[]]>([
  [null, [tally(1, 0)]],
  [100, [tally(1, 0, 1, 1)]],
  [99, [tally(1, 1, 9999)]],
  [40, [tally(1, 1), tally(2, 0, 500), tally(3, 0, 500)]],
  [90, [tally(1, 1), tally(1, 0, 9)]],
])('the score is %s for %j', (score, tallies) => {
  expect(scoreOf(tallies)).toBe(score);
});

test('fixing a failure never lowers the score', async () => {
  const counts = fc.tuple(
    fc.constantFrom<Priority>(1, 2, 3),
    fc.integer({ min: 1, max: 50 }),
    fc.nat(50),
  );
  const property = fc.property(counts, fc.array(counts), ([priority, failing, passing], others) => {
    const rest = others.map((each) => tally(...each));
    expect(scoreOf([tally(priority, failing - 1, passing + 1), ...rest])).toBeGreaterThanOrEqual(
      scoreOf([tally(priority, failing, passing), ...rest])!,
    );
  });
  await fc.assert(property, { seed: 1 });
});
