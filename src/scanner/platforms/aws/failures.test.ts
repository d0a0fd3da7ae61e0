import { expect, test } from 'vitest';
import { explainFailure } from './failures.ts';

// The names are those that the SDK itself would retry.
test.each([
  ['LimitExceededException', 'throttled'],
  ['BandwidthLimitExceeded', 'throttled'],
  ['PriorRequestNotComplete', 'throttled'],
  ['EC2ThrottledException', 'throttled'],
  ['RequestTimeout', 'transient'],
  ['RequestTimeoutException', 'transient'],
  ['ValidationException', 'never'],
])('%s with status 400 is retried as %s', (name, retry) => {
  const error = { name, $metadata: { httpStatusCode: 400 } };
  expect(explainFailure('dynamodb:ListTables', error).retry).toBe(retry);
});
