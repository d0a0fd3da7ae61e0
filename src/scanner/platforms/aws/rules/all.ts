import type { AwsRule } from '../define.ts';
import { accountSecurityContact } from './account/security-contact.ts';
import { cloudtrailEnabled } from './cloudtrail/enabled.ts';
import { cloudtrailKms } from './cloudtrail/kms.ts';
import { cloudtrailValidation } from './cloudtrail/validation.ts';
import { dynamodbPitr } from './data-stores/dynamodb-pitr.ts';
import { efsEncrypted } from './data-stores/efs-encrypted.ts';
import { redshiftPublic } from './data-stores/redshift-public.ts';
import { accessAnalyzer } from './detection/access-analyzer.ts';
import { configEnabled } from './detection/config-enabled.ts';
import { guarddutyEnabled } from './detection/guardduty-enabled.ts';
import { securityhubEnabled } from './detection/securityhub-enabled.ts';
import { ebsDefaultEncryption } from './ebs/default-encryption.ts';
import { ebsSnapshotEncrypted } from './ebs/snapshot-encrypted.ts';
import { ebsSnapshotPublic } from './ebs/snapshot-public.ts';
import { ebsVolumeEncrypted } from './ebs/volume-encrypted.ts';
import { ec2AmiPublic } from './ec2/ami-public.ts';
import { ec2DefaultSg } from './ec2/default-sg.ts';
import { ec2Imdsv2 } from './ec2/imdsv2.ts';
import { ec2PublicIp } from './ec2/public-ip.ts';
import { ec2SgAllPorts } from './ec2/sg-all-ports.ts';
import { ec2SgDatabase } from './ec2/sg-database.ts';
import { ec2SgLegacyPorts } from './ec2/sg-legacy-ports.ts';
import { ec2SgRdp } from './ec2/sg-rdp.ts';
import { ec2SgSsh } from './ec2/sg-ssh.ts';
import { ec2UserDataSecret } from './ec2/user-data-secret.ts';
import { iamAdminPolicy } from './iam/admin-policy.ts';
import { iamInlineAdmin } from './iam/inline-admin.ts';
import { iamKeyRotation } from './iam/key-rotation.ts';
import { iamKeyUnused } from './iam/key-unused.ts';
import { iamPasswordLength } from './iam/password-length.ts';
import { iamPasswordReuse } from './iam/password-reuse.ts';
import { iamPasswordUnused } from './iam/password-unused.ts';
import { iamPrivilegeEscalation } from './iam/privilege-escalation.ts';
import { iamRoleExternalId } from './iam/role-external-id.ts';
import { iamRoleTrustPublic } from './iam/role-trust-public.ts';
import { iamRootAccessKey } from './iam/root-access-key.ts';
import { iamRootMfa } from './iam/root-mfa.ts';
import { iamRootUsed } from './iam/root-used.ts';
import { iamTwoKeys } from './iam/two-keys.ts';
import { iamUserAdmin } from './iam/user-admin.ts';
import { iamUserDirectPolicy } from './iam/user-direct-policy.ts';
import { iamUserMfa } from './iam/user-mfa.ts';
import { kmsPublic } from './kms/public.ts';
import { kmsRotation } from './kms/rotation.ts';
import { lambdaEnvSecret } from './lambda/env-secret.ts';
import { lambdaPublic } from './lambda/public.ts';
import { lambdaRuntime } from './lambda/runtime.ts';
import { snsPublic } from './messaging/sns-public.ts';
import { sqsPublic } from './messaging/sqs-public.ts';
import { rdsBackups } from './rds/backups.ts';
import { rdsDeletionProtection } from './rds/deletion-protection.ts';
import { rdsEncrypted } from './rds/encrypted.ts';
import { rdsMinorUpgrades } from './rds/minor-upgrades.ts';
import { rdsPublic } from './rds/public.ts';
import { rdsSnapshotPublic } from './rds/snapshot-public.ts';
import { s3AccessLogging } from './s3/access-logging.ts';
import { s3AccountPublicBlock } from './s3/account-public-block.ts';
import { s3BucketPublicBlock } from './s3/bucket-public-block.ts';
import { s3PublicAcl } from './s3/public-acl.ts';
import { s3PublicPolicy } from './s3/public-policy.ts';
import { s3PublicWrite } from './s3/public-write.ts';
import { s3TlsOnly } from './s3/tls-only.ts';
import { s3Versioning } from './s3/versioning.ts';
import { acmExpiry } from './secrets/acm-expiry.ts';
import { secretsPublic } from './secrets/public.ts';
import { vpcFlowLogs } from './vpc/flow-logs.ts';
import { vpcNaclAdminPorts } from './vpc/nacl-admin-ports.ts';
import { ecrPublic } from './workloads/ecr-public.ts';
import { eksPublicEndpoint } from './workloads/eks-public-endpoint.ts';
import { elbHttps } from './workloads/elb-https.ts';

export const RULES: readonly AwsRule[] = [
  iamRootMfa,
  iamRootAccessKey,
  iamRootUsed,
  iamUserMfa,
  iamKeyRotation,
  iamKeyUnused,
  iamPasswordUnused,
  iamTwoKeys,
  iamPasswordLength,
  iamPasswordReuse,
  iamAdminPolicy,
  iamInlineAdmin,
  iamUserAdmin,
  iamPrivilegeEscalation,
  iamUserDirectPolicy,
  iamRoleTrustPublic,
  iamRoleExternalId,
  accountSecurityContact,
  accessAnalyzer,
  s3PublicPolicy,
  s3PublicAcl,
  s3PublicWrite,
  s3AccountPublicBlock,
  s3BucketPublicBlock,
  s3TlsOnly,
  s3Versioning,
  s3AccessLogging,
  ec2SgSsh,
  ec2SgRdp,
  ec2SgAllPorts,
  ec2SgDatabase,
  ec2SgLegacyPorts,
  ec2DefaultSg,
  ec2Imdsv2,
  ec2PublicIp,
  ec2UserDataSecret,
  ec2AmiPublic,
  ebsSnapshotPublic,
  ebsSnapshotEncrypted,
  ebsVolumeEncrypted,
  ebsDefaultEncryption,
  vpcFlowLogs,
  vpcNaclAdminPorts,
  rdsPublic,
  rdsSnapshotPublic,
  rdsEncrypted,
  rdsBackups,
  rdsDeletionProtection,
  rdsMinorUpgrades,
  redshiftPublic,
  dynamodbPitr,
  efsEncrypted,
  cloudtrailEnabled,
  cloudtrailValidation,
  cloudtrailKms,
  configEnabled,
  guarddutyEnabled,
  securityhubEnabled,
  kmsRotation,
  kmsPublic,
  lambdaPublic,
  lambdaRuntime,
  lambdaEnvSecret,
  snsPublic,
  sqsPublic,
  ecrPublic,
  secretsPublic,
  eksPublicEndpoint,
  elbHttps,
  acmExpiry,
];
