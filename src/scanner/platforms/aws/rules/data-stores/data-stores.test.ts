import { testRule, UNREAD } from '../../../../../../tests/support/aws-rules.ts';
import { Unread } from '../../../../engine/read.ts';

const warehouse = (isPublic: boolean, warehouseOpenGroups: string[] | Unread) => ({
  warehouse: { isPublic, port: 5439, securityGroups: ['sg-1'] },
  warehouseOpenGroups,
});

testRule('aws-redshift-public', [
  ['fail', warehouse(true, ['sg-1']), '5439', 'public'],
  ['pass', warehouse(true, [])],
  ['pass', warehouse(false, UNREAD)],
  ['unknown', warehouse(true, UNREAD)],
]);
testRule('aws-dynamodb-pitr', [
  ['pass', { hasPointInTimeRecovery: true }],
  ['fail', { hasPointInTimeRecovery: false }],
]);
testRule('aws-efs-encrypted', [
  ['pass', { fileSystem: { isEncrypted: true } }],
  ['fail', { fileSystem: { isEncrypted: false } }],
]);
