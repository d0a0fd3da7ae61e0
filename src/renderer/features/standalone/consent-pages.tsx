import type { ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { AppLink } from '../../components/links.tsx';

// Where a platform's sign-in sends the browser back to. Anyone can write these addresses, so a code
// in one only chooses among our own words, and is never shown.

const AGAIN = 'Start again from Connectors.';

const CAUSES = new Map([
  ['access_denied', `Access was not granted, so nothing was connected. ${AGAIN}`],
  [
    'consent_required',
    `An admin of the platform has to grant consent first. Ask one, then try again.`,
  ],
  [
    'invalid_client',
    "The platform does not know this app's registration. Check its client id and secret.",
  ],
  ['invalid_grant', `The sign-in took too long, or was used twice. ${AGAIN}`],
  ['temporarily_unavailable', 'The platform is not answering. Try again in a few minutes.'],
  ['timeout', 'Connection time out. Please try again.'],
  ['401', `The platform did not accept the sign-in. ${AGAIN}`],
  ['403', 'You will need to be an admin on the target system to do so.'],
  [
    'INTEGRATION_EXCEED',
    'The maximum connections for this connector have been reached. Remove an existing connection first, or contact support.',
  ],
]);

function causeOf(code: string | null | undefined): string {
  return (
    CAUSES.get(code ?? '') ?? `The platform ended the sign-in, and nothing was connected. ${AGAIN}`
  );
}

function Outcome({ title, lead }: { title: string; lead: string }): ReactElement {
  return (
    <EntryFrame title={title} lead={lead}>
      <AppLink to="/">Go to Parapet</AppLink>
    </EntryFrame>
  );
}

function Granted({ platform }: { platform: string }): ReactElement {
  return (
    <Outcome
      title="Thank you"
      lead={`${platform} has sent you back from its consent page. You can close this window; whoever asked you will see the connection under Connectors.`}
    />
  );
}

function Refused({ platform }: { platform: string }): ReactElement {
  const [params] = useSearchParams();
  return (
    <Outcome
      title={`Consent for ${platform} was not given`}
      lead={causeOf(params.get('error') ?? 'consent_required')}
    />
  );
}

export function ConsentGrantedPage(): ReactElement {
  return <Granted platform="Microsoft 365" />;
}

export function ConsentRefusedPage(): ReactElement {
  return <Refused platform="Microsoft 365" />;
}

export function AzureConsentGrantedPage(): ReactElement {
  return <Granted platform="Azure" />;
}

export function AzureConsentRefusedPage(): ReactElement {
  return <Refused platform="Azure" />;
}

export function AzureReturnPage(): ReactElement {
  const error = useSearchParams()[0].get('error');
  if (error !== null) return <Outcome title="Azure was not connected" lead={causeOf(error)} />;
  return (
    <Outcome
      title="No Azure sign-in is waiting"
      lead="Parapet did not start one from here, so nothing was connected. You can close this window."
    />
  );
}

export function ConnectionErrorPage(): ReactElement {
  return <Outcome title="The connection was not made" lead={causeOf(useParams().code)} />;
}
