import type { Gap } from '../../../shared/domain/verdict.ts';
import type { Listed } from '../../engine/read.ts';
import type { Policy, Statement } from './policy/document.ts';

/** A UTC day, as YYYY-MM-DD. Last use is kept to the day, so that facts hold still between scans. */
type Day = string;

export interface AccessKey {
  createdAt: string;
  usedOn: Day | null;
}

export interface UserCredentials {
  password: { setAt: string; usedOn: Day | null } | null;
  hasMfa: boolean;
  /** Active keys only, oldest first. */
  keys: AccessKey[];
}

export interface RootUse {
  passwordUsedOn: Day | null;
  keyUsedOn: Day | null;
}

export interface CredentialReport {
  generatedAt: number;
  root: RootUse | null;
  users: Map<string, { createdAt: number; credentials: UserCredentials }>;
}

/** In the shape that UpdateAccountPasswordPolicy takes, which resets whatever it is not given. */
export interface PasswordPolicy {
  MinimumPasswordLength?: number;
  PasswordReusePrevention?: number;
  MaxPasswordAge?: number;
  RequireSymbols?: boolean;
  RequireNumbers?: boolean;
  RequireUppercaseCharacters?: boolean;
  RequireLowercaseCharacters?: boolean;
  AllowUsersToChangePassword?: boolean;
  HardExpiry?: boolean;
}

export type IamOwnerType = 'user' | 'group' | 'role';

/** Documents stay text here, so that a malformed one affects only those who hold it. */
export interface IamOwner {
  type: IamOwnerType;
  arn: string;
  name: string;
  inline: { name: string; document: string }[];
  attached: string[];
  groups: string[];
}

export interface Authorization {
  /** By type and name, as in user/alice. */
  owners: Map<string, IamOwner>;
  managedPolicies: Map<
    string,
    { name: string; createdAt: number | null; isAttached: boolean; document: string | undefined }
  >;
}

export interface HeldPolicy {
  name: string;
  /** Null for an inline policy. */
  arn: string | null;
  /** The group that it comes through, if any. */
  group: string | null;
  /** Only statements that bear on administrator access are kept: AWS's own policies are long. */
  statements: Statement[];
}

export const BLOCK_FLAGS = [
  'BlockPublicAcls',
  'IgnorePublicAcls',
  'BlockPublicPolicy',
  'RestrictPublicBuckets',
] as const;

export type PublicBlock = Record<(typeof BLOCK_FLAGS)[number], boolean>;

/** One source or destination of a security group's rule. */
export interface Permission {
  /** tcp, udp, icmp, -1 for all, or another protocol's number. */
  protocol: string;
  from: number | null;
  to: number | null;
  /** An address range, a security group's id or a prefix list's id. */
  peer: string;
  /** An inbound prefix list's entries, if any of them is vast: AWS's own lists change too often to keep. */
  entries?: string[];
  /** Why an inbound prefix list could not be read. */
  gap?: Gap;
}

export interface SecurityGroup {
  id: string;
  isDefault: boolean;
  ingress: Permission[];
  egress: Permission[];
}

export interface AclEntry extends Permission {
  number: number;
  isAllow: boolean;
}

/** Where a secret was seen, and never its value. */
export interface SecretSighting {
  place: string;
  kind: 'access key' | 'private key' | 'password';
}

export interface Endpoint {
  /** Null where AWS did not say. */
  isPublic: boolean | null;
  port: number | null;
  securityGroups: string[];
}

export interface Database extends Endpoint {
  engine: string;
  isEncrypted: boolean;
  backupDays: number;
  isReplica: boolean;
  hasDeletionProtection: boolean;
  hasMinorUpgrades: boolean;
  cluster: string | null;
}

export interface Trail {
  homeRegion: string;
  isMultiRegion: boolean;
  isValidated: boolean;
  kmsKey: string | null;
}

interface Named {
  name: string;
}

/** Every fact about an AWS account, by the name of the read that gives it. */
export interface AwsFacts {
  rootUser: { hasMfa: boolean; hasPassword: boolean; hasKeys: boolean };
  rootUse: RootUse;
  passwordPolicy: PasswordPolicy | null;
  hasSecurityContact: boolean;
  region: Named;

  credentialReport: CredentialReport;
  authorization: Authorization;
  user: Named;
  credentials: UserCredentials;
  directPolicies: { inline: string[]; attached: string[] };
  heldPolicies: HeldPolicy[];
  trustPolicy: Policy;
  customerPolicy: Policy;
  inlinePolicy: { ownerType: IamOwnerType; owner: string; name: string; document: Policy };

  accountPublicBlock: PublicBlock;
  bucket: Named;
  bucketPolicy: Policy | null;
  bucketPublicGrants: { group: 'AllUsers' | 'AuthenticatedUsers'; permission: string }[];
  bucketPublicBlock: PublicBlock;
  bucketVersioning: string | null;
  bucketLogTarget: string | null;
  /** For a bucket that keeps no logs itself: whether another sends its logs there. */
  receivesLogs: boolean;

  regionSecurityGroups: Map<string, Listed<SecurityGroup> & { fact: SecurityGroup }>;
  securityGroup: SecurityGroup;
  instance: {
    state: string;
    isMetadataOn: boolean;
    requiresTokens: boolean;
    publicAddresses: string[];
  };
  userDataSecrets: SecretSighting[];
  image: { isPublic: boolean };
  snapshot: { isEncrypted: boolean };
  /** Account ids, or "all". */
  snapshotSharedWith: string[];
  regionVolumes: Listed<{ isEncrypted: boolean }>[];
  volume: { isEncrypted: boolean };
  hasVolumes: boolean;
  encryptsByDefault: boolean;
  vpc: { isDefault: boolean };
  /** Flow logs that work, by the id of what they cover. */
  regionFlowLogs: Map<string, string[]>;
  flowLogs: string[];
  aclIngress: AclEntry[];

  database: Database;
  /** Those of its security groups that open its port to the internet. */
  databaseOpenGroups: string[];
  /** Its cluster's setting, if it is in one. */
  isDeletionProtected: boolean;
  dbSnapshot: { isOfCluster: boolean };
  dbSnapshotSharedWith: string[];
  warehouse: Endpoint;
  warehouseOpenGroups: string[];
  table: Named;
  hasPointInTimeRecovery: boolean;
  fileSystem: { isEncrypted: boolean };

  /** By ARN, with trails that reach the region from elsewhere. */
  regionTrails: Map<string, Trail>;
  trail: Trail;
  /** `cannotDeliver` is set where S3 refused the trail's latest log file. */
  coveringTrails: {
    arn: string;
    isLogging: boolean;
    logsManagement: boolean;
    cannotDeliver?: true;
  }[];
  configRecorders: { name: string; isRecording: boolean }[];
  /** `resource` is null for a Config rule that has evaluated nothing. */
  configResult: {
    rule: string;
    resource: { type: string; id: string } | null;
    compliance: string;
    annotation: string | null;
  };
  detectors: { id: string; isEnabled: boolean }[];
  hasSecurityHub: boolean;
  analyzers: { name: string; type: string; status: string }[];

  key: Named;
  keyDetails: { isCustomerManaged: boolean; state: string; spec: string; origin: string };
  /** By key id. */
  regionAliases: Record<string, string[] | undefined>;
  keyAliases: string[];
  /** Null for a key that AWS cannot rotate for its owner. */
  keyRotates: boolean | null;
  keyPolicy: Policy | null;
  secret: Named;
  secretPolicy: Policy | null;
  certificate: Named;
  certificateDetails: { expiresAt: string | null; isInUse: boolean; isIssuedByAmazon: boolean };

  /** `secrets` is null where Lambda could not decrypt the environment for us. */
  function: { runtime: string | null; secrets: SecretSighting[] | null };
  functionPolicy: Policy | null;
  topic: Named;
  topicPolicy: Policy | null;
  queue: { url: string };
  queuePolicy: Policy | null;
  repository: Named;
  repositoryPolicy: Policy | null;
  cluster: Named;
  clusterEndpoint: { isPublic: boolean; ranges: string[] };
  loadBalancer: { type: string; isInternetFacing: boolean; dnsName?: string };
  listeners: { arn: string; protocol: string; port: number; redirectsToHttps: boolean }[];
}
