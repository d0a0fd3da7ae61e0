import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import {
  VENDOR_OF,
  type OAuthSetup,
  type Permission,
  type SignInPlatformCode,
} from '../../../shared/contract/oauth.ts';
import { Disclosure } from '../disclosure.tsx';
import { ExternalLink } from '../links.tsx';
import { SecretText } from '../secret-text.tsx';

const useStyles = makeStyles({
  steps: {
    margin: 0,
    paddingLeft: tokens.spacingHorizontalXL,
    '> li': {
      marginBottom: tokens.spacingVerticalS,
      '> div': { marginTop: tokens.spacingVerticalXS },
    },
  },
});

interface StepsProps {
  platform: SignInPlatformCode;
  setup: OAuthSetup;
}

/** As the Entra admin center lists them. */
const MICROSOFT_APIS: Partial<Record<SignInPlatformCode, string>> = {
  MS365: 'Microsoft Graph',
  AZURE: 'Azure Service Management',
  MICROSOFT_DEFENDER: 'WindowsDefenderATP (among the APIs that your organization uses)',
};

const GOOGLE_APIS: Partial<Record<SignInPlatformCode, string[]>> = {
  GWS: ['admin', 'cloudidentity'],
  GCP: [
    'cloudresourcemanager',
    'iam',
    'apikeys',
    'compute',
    'storage-api',
    'sqladmin',
    'bigquery',
    'cloudkms',
  ],
};

function names(permissions: readonly Permission[], separator: string): string {
  return permissions.map(({ name }) => name).join(separator);
}

function MicrosoftSteps({ platform, setup }: StepsProps): ReactNode {
  const { permissions, isWebRedirect, redirectUri, consentRedirectUri } = setup;
  return (
    <>
      <li>
        In the{' '}
        <ExternalLink href="https://entra.microsoft.com/#view/Microsoft_AAD_RegisteredApps/ApplicationsListBlade">
          Entra admin center
        </ExternalLink>
        , make a new registration for accounts in any organizational directory.
      </li>
      <li>
        Under Authentication, add the platform{' '}
        <b>{isWebRedirect ? 'Web' : 'Mobile and desktop applications'}</b> with these redirect URIs.
        <SecretText label="redirect URI" text={redirectUri} />
        <SecretText label="consent redirect URI" text={consentRedirectUri} />
      </li>
      <li>
        Under API permissions, add these of {MICROSOFT_APIS[platform]} as <b>delegated</b>{' '}
        permissions.
        <SecretText
          label="delegated permissions"
          text={names(
            permissions.filter(({ isAppOnly }) => !isAppOnly),
            ' ',
          )}
        />
      </li>
      {platform === 'MS365' && (
        <li>
          To connect by consent link, which also reads inbox rules, add them as <b>application</b>{' '}
          permissions too, with{' '}
          {names(
            permissions.filter(({ isAppOnly }) => isAppOnly),
            ', ',
          )}
          .
        </li>
      )}
      <li>
        Under Certificates &amp; secrets, make a client secret
        {isWebRedirect ? '' : ' if you will use consent links'}, and copy its value.
      </li>
    </>
  );
}

function GoogleSteps({ platform, setup }: StepsProps): ReactNode {
  return (
    <>
      <li>
        In a Google Cloud project of this company, enable the{' '}
        <ExternalLink
          href={`https://console.cloud.google.com/flows/enableapi?apiid=${GOOGLE_APIS[platform]?.map((api) => `${api}.googleapis.com`).join()}`}
        >
          APIs that Parapet calls
        </ExternalLink>
        .
      </li>
      <li>
        Set the consent screen&apos;s audience to <b>Internal</b>. An External one in testing signs
        Parapet out every 7 days.
      </li>
      <li>
        Make an{' '}
        <ExternalLink href="https://console.cloud.google.com/auth/clients">
          OAuth client
        </ExternalLink>{' '}
        of the type <b>{setup.isWebRedirect ? 'Web application' : 'Desktop app'}</b>
        {setup.isWebRedirect ? ', with this redirect URI.' : '.'}
        {setup.isWebRedirect && <SecretText label="redirect URI" text={setup.redirectUri} />}
      </li>
      <li>
        If third-party access is restricted, mark the client Trusted in the Admin console, under
        Security, API controls.
      </li>
    </>
  );
}

function SlackSteps({ setup }: StepsProps): ReactNode {
  const manifest = JSON.stringify({
    display_information: { name: 'Parapet' },
    oauth_config: {
      pkce_enabled: true,
      redirect_urls: [setup.redirectUri],
      scopes: { user: setup.permissions.map(({ name }) => name) },
    },
  });
  const query = new URLSearchParams({ new_app: '1', manifest_json: manifest });
  return (
    <>
      <li>
        <ExternalLink href={`https://api.slack.com/apps?${query.toString()}`}>
          Create the Slack app
        </ExternalLink>
        . The link fills in its scopes and this redirect URL.
        <SecretText label="redirect URL" text={setup.redirectUri} />
        <Disclosure title="Paste the manifest instead">
          <SecretText label="manifest" text={manifest} />
        </Disclosure>
      </li>
      <li>To use it in other workspaces too, turn on public distribution.</li>
      <li>Copy its client ID{setup.isWebRedirect && ' and secret'} from Basic Information.</li>
    </>
  );
}

const STEPS = { microsoft: MicrosoftSteps, google: GoogleSteps, slack: SlackSteps };

/** What to do in the vendor's console, with the values to copy. */
export function AppSteps(props: StepsProps): ReactElement {
  const Steps = STEPS[VENDOR_OF[props.platform]];
  return (
    <ol className={useStyles().steps}>
      <Steps {...props} />
    </ol>
  );
}
