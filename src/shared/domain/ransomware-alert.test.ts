import { expect, test } from 'vitest';
import { alertTypeName, levelOf, triageOf } from './ransomware-alert.ts';

test.each([
  ['BadBehavior', 'Block', 'Block'],
  ['Resolved', 'Block', 'Block'],
  ['BadBehavior', 'Report', 'Warn'],
  ['Resolved', 'Report', 'Resolved'],
  ['Dxp', 'Report', 'Audit'],
  ['BruteForceAttempt', undefined, 'Audit'],
  ['VulnerableDriver', 'Report', 'Info'],
])('%s with the action %s has the level %s', (rule_code, action, level) => {
  expect(levelOf({ rule_code, details: { action } })).toBe(level);
});

test.each([
  ['Dxp', undefined, 'New'],
  ['Dxp', 'New', 'New'],
  ['Dxp', 'Reviewed', 'In Review'],
  ['Resolved', 'Reviewed', 'Resolved'],
])('%s that Halcyon calls %s is %s', (rule_code, triageStatus, triage) => {
  expect(triageOf({ rule_code, details: { triageStatus } })).toBe(triage);
});

test('a type that is not known keeps its name', () => {
  expect(['Dxp', 'constructor'].map(alertTypeName)).toEqual(['Data exfiltration', 'constructor']);
});
