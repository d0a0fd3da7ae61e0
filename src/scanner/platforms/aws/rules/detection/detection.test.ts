import { HOSTILE, testRule } from '../../../../../../tests/support/aws-rules.ts';

const analyzer = (type: string, status = 'ACTIVE') => ({
  analyzers: [{ name: 'a', type, status }],
});

testRule('aws-access-analyzer', [
  ['pass', analyzer('ACCOUNT')],
  ['pass', analyzer('ORGANIZATION')],
  ['fail', analyzer('ACCOUNT_UNUSED_ACCESS')],
  ['fail', analyzer('ACCOUNT', 'DISABLED')],
  ['fail', { analyzers: [] }],
]);
testRule('aws-config-enabled', [
  ['pass', { configRecorders: [{ name: 'default', isRecording: true }] }],
  ['fail', { configRecorders: [{ name: HOSTILE, isRecording: false }] }, 'is stopped'],
  ['fail', { configRecorders: [] }],
]);
testRule('aws-guardduty-enabled', [
  ['pass', { detectors: [{ id: 'd', isEnabled: true }] }],
  ['fail', { detectors: [] }],
  ['fail', { detectors: [{ id: 'd', isEnabled: false }] }, 'suspended'],
]);
testRule('aws-securityhub-enabled', [
  ['pass', { hasSecurityHub: true }],
  ['fail', { hasSecurityHub: false }],
]);
