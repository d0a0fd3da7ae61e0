import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES_PAGE, rulesPage } from '../../../scripts/rule-docs.ts';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import { CALLS, permissionOf } from '../../../src/scanner/platforms/aws/calls.ts';
import { parsePolicy } from '../../../src/scanner/platforms/aws/policy/document.ts';
import { REPOSITORY } from '../../support/peers.ts';

test('the page of rules is current (if not, run: node scripts/rule-docs.ts)', async () => {
  expect(readFileSync(RULES_PAGE, 'utf8')).toBe(await rulesPage());
});

test('the documented policy holds exactly the permissions that a scan can use', () => {
  const [, policy = ''] =
    /```json\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, 'docs/aws.md'), 'utf8')) ?? [];
  const used = CALLS.filter((call) => !call.startsWith('sts:')).map(permissionOf);
  expect(parsePolicy(policy).Statement[0]?.Action).toEqual(sortedSet(used));
});
