import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import type { PlatformCode } from '../../../shared/domain/platform.ts';

export type IntegrationUpdate = CustomEvent<{
  account?: IntegrationAccount;
  companyId?: string;
} | null>;

declare global {
  interface WindowEventMap {
    halcyonAuthError: CustomEvent<{ endpoint?: string; integrationId?: string } | null>;
    gcpIntegrationUpdated: IntegrationUpdate;
    microsoftDefenderIntegrationUpdated: IntegrationUpdate;
  }
}

export const UPDATE_EVENTS = {
  GCP: 'gcpIntegrationUpdated',
  MICROSOFT_DEFENDER: 'microsoftDefenderIntegrationUpdated',
} as const satisfies Partial<Record<PlatformCode, keyof WindowEventMap>>;

export function announceUpdate(account: IntegrationAccount, companyId: string): void {
  const { platform } = account;
  if (platform !== 'GCP' && platform !== 'MICROSOFT_DEFENDER') return;
  dispatchEvent(new CustomEvent(UPDATE_EVENTS[platform], { detail: { account, companyId } }));
}

/** Opens the re-authentication modal. */
export function announceHalcyonAuthError(endpoint: string, integrationId: string): void {
  dispatchEvent(new CustomEvent('halcyonAuthError', { detail: { endpoint, integrationId } }));
}
