import { expect, test } from 'vitest';
import { OWN_ACCOUNT, testRule } from '../../../../../../tests/support/aws-rules.ts';
import { logsManagementWrites, statusOf } from '../../reads/cloudtrail.ts';

const covering = (name: string, isLogging: boolean, logsManagement = true) => ({
  arn: `arn:aws:cloudtrail:us-east-1:${OWN_ACCOUNT}:trail/${name}`,
  isLogging,
  logsManagement,
});
const reporting = (status: Parameters<typeof statusOf>[0]) => ({
  coveringTrails: [{ ...covering('all', true), ...statusOf(status) }],
});
const trail = (changes = {}) => ({
  trail: {
    homeRegion: 'us-east-1',
    isMultiRegion: true,
    isValidated: true,
    kmsKey: 'key/1',
    ...changes,
  },
});

testRule('aws-cloudtrail-enabled', [
  ['pass', { coveringTrails: [covering('local', false), covering('all', true)] }, 'trail all'],
  ['pass', { coveringTrails: [covering('all', true), covering('local', false)] }, 'trail all'],
  ['fail', { coveringTrails: [covering('local', false)] }, 'local is stopped'],
  ['fail', { coveringTrails: [covering('data', true, false)] }, 'leaves out management events'],
  ['fail', reporting({ IsLogging: true, LatestDeliveryError: 'NoSuchBucket' }), 'cannot deliver'],
  ['pass', reporting({ IsLogging: true, LatestDeliveryError: '' })],
  ['pass', reporting({ IsLogging: true, LatestNotificationError: 'NotFound' })],
  ['fail', { coveringTrails: [] }, 'No trail'],
]);
testRule('aws-cloudtrail-validation', [
  ['pass', trail()],
  ['fail', trail({ isValidated: false })],
]);
testRule('aws-cloudtrail-kms', [
  ['pass', trail()],
  ['fail', trail({ kmsKey: null })],
]);

const advanced = (...fields: [string, string][]) => ({
  AdvancedEventSelectors: [
    { FieldSelectors: fields.map(([Field, value]) => ({ Field, Equals: [value] })) },
  ],
});

test.each([
  [true, {}],
  [
    true,
    { EventSelectors: [{ ReadWriteType: 'WriteOnly' as const, IncludeManagementEvents: true }] },
  ],
  [
    false,
    { EventSelectors: [{ ReadWriteType: 'ReadOnly' as const, IncludeManagementEvents: true }] },
  ],
  [false, { EventSelectors: [{ ReadWriteType: 'All' as const, IncludeManagementEvents: false }] }],
  [true, advanced(['eventCategory', 'Management'])],
  [false, advanced(['eventCategory', 'Management'], ['readOnly', 'true'])],
  [false, advanced(['eventCategory', 'Data'])],
])('changes are logged: %s for %j', (expected, selectors) => {
  expect(logsManagementWrites(selectors)).toBe(expected);
});
