import type { WebhookDelivery } from '../../shared/contract/webhooks.ts';
import type { CompanyOwned } from './column-types.ts';

interface Webhooks extends CompanyOwned {
  id: string;
  name: string;
  origin: string;
  events: string;
  /** The whole address and the signing secret, sealed by the vault. */
  secret: string;
  /** Of one that a provider added, which is deleted with their access. */
  link_id: string | null;
  provider_name: string | null;
  created_at: number;
}

interface WebhookDeliveries extends CompanyOwned {
  id: string;
  webhook_id: string;
  /** The account that it tells of. Disconnecting deletes an account's data, and this holds some. */
  source_id: string | null;
  event: WebhookDelivery['event'];
  body: string;
  status: WebhookDelivery['status'];
  attempts: number;
  outcome: string | null;
  /** When to try it while it is pending, and afterwards when to forget it. */
  due_at: number;
  /** Set by whoever is sending it, until `due_at`. */
  claim: string | null;
  created_at: number;
}

export interface WebhookTables {
  webhooks: Webhooks;
  webhook_deliveries: WebhookDeliveries;
}

export interface WebhookServerTables {
  /** Enough to find, claim and settle what is due, without waiting for a company's lock. */
  webhook_deliveries: Omit<WebhookDeliveries, 'body' | 'source_id'>;
}
