import type { ComponentType } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import type { Connector } from '../../components/accounts/connectors.tsx';
import { AwsDetails } from './aws/aws-details.tsx';
import { ConnectAwsDialog } from './aws/connect-aws-dialog.tsx';
import type { ConnectProps } from './connect-props.ts';

/** What is particular to each platform: its connect dialog, and its lines on an account's card. */
export const CONNECTOR_PARTS: Record<
  Connector['platform'],
  {
    ConnectDialog: ComponentType<ConnectProps>;
    Details: ComponentType<{ account: IntegrationAccount }>;
  }
> = {
  AWS: { ConnectDialog: ConnectAwsDialog, Details: AwsDetails },
};
