import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import type { PlatformCode } from '../../../shared/domain/platform.ts';

export interface ConnectProps {
  platform: PlatformCode;
  /** The account whose credentials are being renewed, if it is not a new one. */
  account: IntegrationAccount | undefined;
  onConnected: (account: IntegrationAccount) => void;
  onQuotaExceeded: () => void;
  onClose: () => void;
}
