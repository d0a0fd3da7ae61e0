import type { Traffic } from '../cloud/ports.ts';

export interface InboundRule extends Traffic {
  name: string;
  priority: number;
  isAllow: boolean;
  destinations: string[];
  isForAllSourcePorts: boolean;
}

/** Null where a network security perimeter decides, whose rules are not read. */
export type PublicAccess = boolean | null;

export interface NetworkAccess {
  isPublic: PublicAccess;
  allowsByDefault: boolean;
  ranges: string[];
}

export interface FirewallRule {
  name: string;
  /** `first-last`. */
  range: string;
}

/** Null stands for a field that Azure left out, where that has no sure meaning. */
export interface AzureFacts {
  owners: { id: string; type: string }[];
  /** By plan. Null where Defender for Cloud was never turned on. */
  isPlanPaid: Record<string, boolean> | null;
  hasMachines: boolean;
  hasStorage: boolean;
  hasSqlServers: boolean;
  hasVaults: boolean;
  exportedCategories: string[];
  customRole: { allowsEverything: boolean; wideScopes: string[] };

  /** In the order in which Azure tries them. */
  inboundRules: InboundRule[];
  subnet: { securityGroup: string | null };

  storageAccount: {
    hasBlobs: boolean;
    allowsAnonymous: boolean | null;
    isHttpsOnly: boolean | null;
    leastTls: string | null;
    allowsSharedKey: boolean;
    network: NetworkAccess;
  };
  /** Null for an account that cannot hold blobs. */
  hasSoftDelete: boolean | null;
  container: { access: 'none' | 'blob' | 'container' };

  sqlServer: { isPublic: PublicAccess };
  sqlFirewall: FirewallRule[];
  isAudited: boolean;
  entraAdmins: string[];
  sqlDatabase: { name: string };
  isEncrypted: boolean;
  postgresServer: { isPublic: PublicAccess };
  postgresFirewall: FirewallRule[];
  cosmosNetwork: NetworkAccess;

  vault: { hasPurgeProtection: boolean; usesRbac: boolean; network: NetworkAccess };
  site: { isHttpsOnly: boolean | null };
  siteConfig: { leastTls: string | null; ftp: 'AllAllowed' | 'FtpsOnly' | 'Disabled' | null };
  clusterNetwork: NetworkAccess;
}
