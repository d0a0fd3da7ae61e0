import type { ComponentType } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import type { Connector } from '../../components/accounts/connectors.tsx';
import { AwsDetails } from './aws/aws-details.tsx';
import { ConnectAwsDialog } from './aws/connect-aws-dialog.tsx';
import type { ConnectProps } from './connect-props.ts';
import { AddDomainDialog, DomainDetails } from './domain/domain-parts.tsx';
import { ConnectHalcyon } from './halcyon/connect-halcyon.tsx';
import { HalcyonDetails } from './halcyon/halcyon-details.tsx';
import { ConnectBySignIn } from './sign-in/connect-by-sign-in.tsx';
import { SignInDetails } from './sign-in/sign-in-details.tsx';
import { AddSiteDialog, SiteDetails } from './site/site-parts.tsx';

const BY_SIGN_IN = { ConnectDialog: ConnectBySignIn, Details: SignInDetails };

/** What is particular to each platform: its connect dialog, and its lines on an account's card. */
export const CONNECTOR_PARTS: Record<
  Connector['platform'],
  {
    ConnectDialog: ComponentType<ConnectProps>;
    Details: ComponentType<{ account: IntegrationAccount }>;
  }
> = {
  AWS: { ConnectDialog: ConnectAwsDialog, Details: AwsDetails },
  GWS: BY_SIGN_IN,
  MS365: BY_SIGN_IN,
  SLACK: BY_SIGN_IN,
  AZURE: BY_SIGN_IN,
  GCP: BY_SIGN_IN,
  MICROSOFT_DEFENDER: BY_SIGN_IN,
  HALCYON: { ConnectDialog: ConnectHalcyon, Details: HalcyonDetails },
  SWEEPER: { ConnectDialog: AddSiteDialog, Details: SiteDetails },
  EMAIL_DNS: { ConnectDialog: AddDomainDialog, Details: DomainDetails },
};
