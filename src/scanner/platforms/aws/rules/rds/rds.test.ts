import { testRule, UNREAD } from '../../../../../../tests/support/aws-rules.ts';
import type { Database } from '../../facts.ts';

const database = (changes: Partial<Database> = {}) => ({
  database: {
    engine: 'postgres',
    isPublic: false,
    port: 5432,
    securityGroups: ['sg-1'],
    isEncrypted: true,
    backupDays: 7,
    isReplica: false,
    hasDeletionProtection: true,
    hasMinorUpgrades: true,
    cluster: null,
    ...changes,
  },
});

testRule('aws-rds-public', [
  ['pass', { ...database(), databaseOpenGroups: ['sg-1'] }],
  ['unknown', { ...database({ isPublic: null }), databaseOpenGroups: [] }],
  [
    'fail',
    { ...database({ isPublic: true }), databaseOpenGroups: ['sg-1'] },
    'sg-1 opens its port 5432',
    'public',
  ],
  [
    'fail',
    { ...database({ isPublic: true }), databaseOpenGroups: [] },
    'no security group',
    'none',
  ],
  ['fail', { ...database({ isPublic: true }), databaseOpenGroups: UNREAD }, 'could not be checked'],
]);
testRule('aws-rds-snapshot-public', [
  ['pass', { dbSnapshotSharedWith: ['210987654321'] }],
  ['fail', { dbSnapshotSharedWith: ['all'] }],
]);
testRule('aws-rds-encrypted', [
  ['pass', database()],
  ['fail', database({ isEncrypted: false })],
]);
testRule('aws-rds-backups', [
  ['pass', database()],
  ['fail', database({ backupDays: 0 })],
  ['none', database({ backupDays: 0, isReplica: true })],
]);
testRule('aws-rds-deletion-protection', [
  [
    'pass',
    { ...database({ cluster: 'orders', hasDeletionProtection: false }), isDeletionProtected: true },
    'cluster orders',
  ],
  ['fail', { ...database({ hasDeletionProtection: false }), isDeletionProtected: false }],
]);
testRule('aws-rds-minor-upgrades', [
  ['pass', database()],
  ['fail', database({ hasMinorUpgrades: false })],
  ['none', database({ engine: 'docdb' })],
  ['none', database({ engine: 'docdb', hasMinorUpgrades: false })],
]);
