import { type RuleCase, testRule, UNREAD } from '../../../../../../tests/support/aws-rules.ts';
import type { Permission } from '../../facts.ts';
import { protocolName } from '../../network.ts';

const rule = (protocol: string, from: number | null = null, to = from, peer = '0.0.0.0/0') => ({
  protocol: protocolName(protocol),
  from,
  to,
  peer,
});
const group = (...ingress: Permission[]) => ({
  securityGroup: { id: 'sg-1', isDefault: false, ingress, egress: [rule('-1')] },
});
const defaultGroup = (ingress: Permission[], egress: Permission[]) => ({
  securityGroup: { id: 'sg-1', isDefault: true, ingress, egress },
});
const instance = (changes = {}) => ({
  instance: {
    state: 'running',
    isMetadataOn: true,
    requiresTokens: true,
    publicAddresses: [],
    ...changes,
  },
});
const entry = (number: number, isAllow: boolean, permission: Permission) => ({
  number,
  isAllow,
  ...permission,
});

const HALVES = ['0.0.0.0/1', '128.0.0.0/1'];

testRule('aws-ec2-sg-ssh', [
  ['fail', group(rule('tcp', 22)), 'allows TCP 22 from 0.0.0.0/0', 'public'],
  ['fail', group(rule('tcp', 22, 22, '::/0')), '::/0'],
  ['fail', group(rule('6', 20, 25))],
  ['fail', group(rule('-1'))],
  ['pass', group(rule('tcp', 22, 22, '2001:db8::1/128'))],
  ['fail', group(...HALVES.map((half) => rule('tcp', 22, 22, half))), 'from 128.0.0.0/1'],
  ['fail', group(rule('tcp', 22, 22, '2000::/3'))],
  ['pass', group(rule('tcp', 22, 22, HALVES[0]), rule('tcp', 80, 80, HALVES[1]))],
  ['pass', group(rule('udp', 22))],
  ['pass', group(rule('47'))],
  ['pass', group(rule('icmp', -1))],
  ['pass', group(rule('tcp', 23, 1024))],
  ['pass', group(rule('tcp', 22, 22, '10.0.0.0/20'))],
  ['pass', group()],
]);
testRule('aws-ec2-sg-rdp', [
  ['fail', group(rule('tcp', 3000, 4000)), 'Remote Desktop (3389)'],
  ['pass', group(rule('tcp', 3390))],
]);
testRule('aws-ec2-sg-all-ports', [
  ['fail', group(rule('-1')), 'all traffic'],
  ['fail', group(rule('udp', 0, 65535))],
  ['fail', group(rule('tcp', 1, 65535, '::/0'))],
  ['pass', group(rule('tcp', 1024, 65535))],
  ['pass', group(rule('icmp', -1))],
  ['pass', group(rule('50'))],
  ['pass', group(rule('-1', null, null, 'sg-2'))],
]);
testRule('aws-ec2-sg-database', [
  ...[1433, 1521, 3306, 5432, 6379, 9200, 11211, 27017].map((port): RuleCase => [
    'fail',
    group(rule('tcp', port)),
    `(${port})`,
  ]),
  ['pass', group(rule('tcp', 443))],
]);
testRule('aws-ec2-sg-legacy-ports', [
  ...[20, 21, 23, 135, 139, 445, 2375, 5900].map((port): RuleCase => [
    'fail',
    group(rule('tcp', port)),
    `(${port})`,
  ]),
  ['pass', group(rule('tcp', 22))],
]);
testRule('aws-ec2-default-sg', [
  ['fail', defaultGroup([rule('-1', null, null, 'sg-1')], [])],
  ['fail', defaultGroup([], [rule('-1')]), '1 outbound rule'],
  ['pass', defaultGroup([], [])],
  ['none', group()],
]);
testRule('aws-ec2-imdsv2', [
  ['pass', instance()],
  ['pass', instance({ isMetadataOn: false, requiresTokens: false })],
  ['fail', instance({ requiresTokens: false, state: 'stopped' })],
]);
testRule('aws-ec2-public-ip', [
  ['pass', instance()],
  ['fail', instance({ publicAddresses: ['192.0.2.1'] }), '192.0.2.1'],
  ['none', instance({ state: 'stopped', publicAddresses: ['192.0.2.1'] })],
]);
testRule('aws-ec2-user-data-secret', [
  ['pass', { userDataSecrets: [] }],
  [
    'fail',
    { userDataSecrets: [{ place: 'line 3', kind: 'access key' }] },
    'an access key (line 3)',
  ],
]);
testRule('aws-ec2-ami-public', [
  ['pass', { image: { isPublic: false } }],
  ['fail', { image: { isPublic: true } }],
]);
testRule('aws-ebs-snapshot-public', [
  ['pass', { snapshotSharedWith: ['210987654321'] }],
  ['fail', { snapshotSharedWith: ['all'] }],
]);
testRule('aws-ebs-snapshot-encrypted', [
  ['pass', { snapshot: { isEncrypted: true } }],
  ['fail', { snapshot: { isEncrypted: false } }],
]);
testRule('aws-ebs-volume-encrypted', [
  ['pass', { volume: { isEncrypted: true } }],
  ['fail', { volume: { isEncrypted: false } }],
]);
testRule('aws-ebs-default-encryption', [
  ['pass', { encryptsByDefault: true, hasVolumes: UNREAD }],
  ['fail', { encryptsByDefault: false, hasVolumes: true }],
  ['none', { encryptsByDefault: false, hasVolumes: false }],
  ['unknown', { encryptsByDefault: false, hasVolumes: UNREAD }],
]);
testRule('aws-vpc-flow-logs', [
  ['pass', { flowLogs: ['fl-1'] }],
  ['fail', { flowLogs: [] }],
]);
testRule('aws-vpc-nacl-admin-ports', [
  [
    'fail',
    { aclIngress: [entry(100, true, rule('-1')), entry(32767, false, rule('-1'))] },
    'Entry 100 allows TCP 22',
  ],
  [
    'fail',
    { aclIngress: [entry(90, false, rule('tcp', 22)), entry(100, true, rule('-1'))] },
    'TCP 3389',
  ],
  [
    'fail',
    { aclIngress: [entry(90, false, rule('-1')), entry(100, true, rule('tcp', 22, 22, '::/0'))] },
    '::/0',
  ],
  [
    'fail',
    {
      aclIngress: [
        entry(90, false, rule('tcp', 22, 22, '10.0.0.0/8')),
        entry(100, true, rule('tcp', 22)),
      ],
    },
  ],
  ['pass', { aclIngress: [entry(100, true, rule('-1')), entry(20, false, rule('tcp', 22, 3389))] }],
  ['pass', { aclIngress: [entry(100, true, rule('udp', 0, 65535))] }],
  [
    'fail',
    { aclIngress: HALVES.map((half, at) => entry(at + 1, true, rule('tcp', 22, 22, half))) },
  ],
  [
    'pass',
    {
      aclIngress: [
        ...HALVES.map((half, at) => entry(at + 1, false, rule('-1', null, null, half))),
        entry(100, true, rule('-1')),
      ],
    },
  ],
]);
