export const LEVELS = ['None', 'Informational', 'Low', 'Medium', 'High'] as const;

export const ONBOARDING = [
  'Onboarded',
  'CanBeOnboarded',
  'Unsupported',
  'InsufficientInfo',
] as const;

/** Null where Defender does not say, or says something that is not known here. */
export interface Machine {
  os: string | null;
  lastSeen: string | null;
  lastIpAddress: string | null;
  managedBy: string | null;
  agentVersion: string | null;
  healthStatus: string | null;
  onboardingStatus: (typeof ONBOARDING)[number] | null;
  riskScore: (typeof LEVELS)[number] | null;
  exposureLevel: (typeof LEVELS)[number] | null;
}

export interface Antivirus {
  isDisabled: boolean;
  isUpToDate: boolean | null;
}

export interface Alert {
  severity: (typeof LEVELS)[number] | 'UnSpecified' | null;
  status: 'New' | 'InProgress' | 'Resolved' | null;
  raisedAt: string | null;
  device: string | null;
}

export interface DefenderFacts {
  // By machine id. These feed the others, and are not kept.
  antivirusReports: ReadonlyMap<string, Antivirus>;
  exploitsByMachine: ReadonlyMap<string, string[]>;

  machine: Machine;
  /** Null where the report has no row for the device. */
  antivirus: Antivirus | null;
  /** Ids of its Critical and High vulnerabilities that have a public exploit. */
  exploitable: string[];

  alert: Alert;
}
