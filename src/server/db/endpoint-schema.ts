import type { AgentState, DeviceRisk } from '../../shared/contract/devices.ts';
import type { AlertLevel, TriageStatus } from '../../shared/domain/ransomware-alert.ts';
import type { CompanyOwned } from './column-types.ts';

/** Derived from the assets of Defender and Halcyon, so that lists only page. */
interface Devices extends CompanyOwned {
  id: string;
  name_key: string;
  search: string;
  risk: DeviceRisk;
  state: AgentState;
  risk_order: number;
  last_seen: number;
  owner_id: string | null;
  /** The sources that know it. */
  defender_id: string | null;
  halcyon_id: string | null;
  halcyon_state: AgentState | null;
  detail: string;
}

/** Whose a device's asset is, by the asset's id. It outlives rescans. */
interface DeviceOwners extends CompanyOwned {
  id: string;
  /** What the person was known by, since their own id changes with their accounts. */
  person: string;
  assigned_at: number;
}

/** The fetching of one Halcyon account's alerts. */
interface AlertFeeds extends CompanyOwned {
  source_id: string;
  /** While a fetch runs, the end of its lease. Null while the password is refused. */
  due_at: number | null;
  /** Set by the fetch that is running; only that one may store its outcome. */
  claim: string | null;
  fetched_at: number | null;
  /** When older alerts were last read again too. */
  reread_at: number;
  error: string | null;
}

interface RansomwareAlerts extends CompanyOwned {
  id: string;
  source_id: string;
  last_at: number;
  level: AlertLevel;
  triage: TriageStatus;
  search: string;
  detail: string;
}

export interface EndpointTables {
  devices: Devices;
  device_owners: DeviceOwners;
  alert_feeds: AlertFeeds;
  ransomware_alerts: RansomwareAlerts;
}
