import type { Traffic } from '../cloud/ports.ts';

export interface Grant {
  role: string;
  member: string;
  isConditional: boolean;
}

/** What one policy logs for all services. */
export interface AuditSettings {
  logTypes: string[];
  exempted: string[];
}

/** What an instance or its project sets. Null where it leaves the matter open. */
export interface MetadataSwitches {
  osLogin: boolean | null;
  serialPort: boolean | null;
}

export interface GcpFacts {
  policy: { grants: Grant[]; audit: AuditSettings };
  /** Of the folders and the organization above the project, together. */
  inheritedAudit: AuditSettings;
  /** Whether an organization policy prevents public access to the project's buckets. */
  preventsPublicBuckets: boolean;
  projectMetadata: MetadataSwitches;

  serviceAccount: { isDisabled: boolean };
  /** The user-managed ones that are not disabled. */
  keys: { id: string; createdAt: number; expiresAt: number | null }[];
  apiKey: { services: string[] };

  bucket: { isUniform: boolean; preventsPublicAccess: boolean };
  /** Here and below, only what is granted to everyone. */
  bucketGrants: Grant[];
  /** From the bucket's ACL, and from the one that it gives to new objects. */
  bucketAcl: (Grant & { isForObjects: boolean })[];

  /**
   * An inbound allow rule, with the enabled deny rules that outrank it on all of its targets. Where it
   * is one of several that add up to the internet, it has their sources too.
   */
  firewall: Traffic & { network: string; isDisabled: boolean; denies: Traffic[] };
  network: { name: string };
  subnet: { purpose: string; hasFlowLogs: boolean };
  instance: MetadataSwitches & {
    isGkeNode: boolean;
    accounts: { email: string; hasFullScope: boolean }[];
    /** `address` is null while a stopped instance has none assigned. */
    external: { nic: string; name: string; address: string | null; isIpv6: boolean }[];
  };

  sqlInstance: {
    hasPublicAddress: boolean;
    networks: string[];
    requiresTls: boolean;
    isPrimary: boolean;
    hasBackups: boolean;
  };
  dataset: { id: string };
  datasetGrants: Grant[];
  key: { isSymmetric: boolean; isDestroyed: boolean; rotationSeconds: number | null };
  keyGrants: Grant[];
  ringGrants: Grant[];
}
