import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { VENDOR_NAMES, type Vendor } from '../../shared/contract/oauth.ts';

interface Meaning {
  /** An OAuth error code, or the number in Microsoft's description. */
  codes: readonly string[];
  problem: ConnectionError['problem'];
  message: string;
  cure: string;
}

const CHECK_APP = 'Check the OAuth app under Settings, OAuth apps.';

/** The first that matches counts, so Microsoft's numbers come before the general codes. */
const MEANINGS: readonly Meaning[] = [
  {
    codes: ['AADSTS50011', 'redirect_uri_mismatch', 'bad_redirect_uri'],
    problem: 'credentials',
    message: 'does not know this redirect address.',
    cure: 'Add the one shown under Settings, OAuth apps to the app.',
  },
  {
    codes: ['AADSTS7000218', 'AADSTS700025', 'AADSTS9002327'],
    problem: 'credentials',
    message: 'has the redirect address under the wrong kind of platform.',
    cure: 'Register it under the platform that Settings, OAuth apps names.',
  },
  {
    codes: ['AADSTS7000222'],
    problem: 'credentials',
    message: "says that the app's client secret has expired.",
    cure: 'Make a new secret, and save it under Settings, OAuth apps.',
  },
  {
    codes: ['AADSTS50194'],
    problem: 'credentials',
    message: 'says that the app is for a single tenant.',
    cure: 'Give its tenant id under Settings, OAuth apps, or make it multi-tenant.',
  },
  {
    codes: ['AADSTS90002', 'AADSTS900023'],
    problem: 'credentials',
    message: 'has no such tenant.',
    cure: 'Check the tenant id or domain.',
  },
  {
    codes: ['AADSTS65001', 'AADSTS90094', 'AADSTS7000229', 'consent_required'],
    problem: 'role',
    message: 'says that no admin has consented to the app.',
    cure: 'Ask a Global Administrator of the tenant to consent, then try again.',
  },
  {
    codes: ['AADSTS650052', 'AADSTS500011'],
    problem: 'role',
    message: 'says that the tenant does not have the service that was asked for.',
    cure: 'Check that the tenant has a licence for it, and that its portal has been opened once.',
  },
  {
    codes: ['AADSTS700016'],
    problem: 'credentials',
    message: 'does not know the app in this tenant.',
    cure: 'Check the client id, and that an admin of the tenant has consented.',
  },
  {
    codes: ['AADSTS53003'],
    problem: 'expired',
    message: 'blocked the sign-in with a Conditional Access policy.',
    cure: 'Sign in with your own browser, or connect with a consent link.',
  },
  {
    codes: ['org_internal', 'admin_policy_enforced'],
    problem: 'role',
    message: 'does not let this account use the app.',
    cure: "Register an Internal client in this company's own project, and mark it Trusted under API controls.",
  },
  {
    codes: ['access_denied', 'AADSTS65004'],
    problem: 'role',
    message: 'says that access was not granted, so nothing was connected.',
    cure: 'Try again, and allow the permissions. You will need to be an admin there.',
  },
  {
    codes: [
      'invalid_client',
      'unauthorized_client',
      'deleted_client',
      'invalid_client_id',
      'bad_client_secret',
    ],
    problem: 'credentials',
    message: "does not accept the app's client id or secret.",
    cure: CHECK_APP,
  },
  {
    codes: [
      'invalid_grant',
      'interaction_required',
      'invalid_code',
      'code_already_used',
      'invalid_refresh_token',
      'token_revoked',
      'token_expired',
      'account_inactive',
    ],
    problem: 'expired',
    message: 'no longer accepts the sign-in: it has expired or was withdrawn.',
    cure: 'Re-authenticate this account.',
  },
  {
    codes: [
      'temporarily_unavailable',
      'server_error',
      'fatal_error',
      'internal_error',
      'service_unavailable',
      'request_timeout',
      'ratelimited',
    ],
    problem: 'unreachable',
    message: 'cannot sign anyone in just now.',
    cure: 'Try again in a few minutes.',
  },
];

/** In our own words: anyone can write a description into a redirect, so only its codes are shown. */
export function refusal(vendor: Vendor, error: string, description: string = ''): ConnectionError {
  const number = /AADSTS\d{1,9}/.exec(description)?.[0];
  const meaning = MEANINGS.find(
    ({ codes }) => codes.includes(error) || codes.includes(number ?? ''),
  );
  const name = VENDOR_NAMES[vendor];
  if (meaning)
    return new ConnectionError(meaning.problem, `${name} ${meaning.message}`, meaning.cure);
  const code = number ?? /^\w{1,40}$/.exec(error)?.[0] ?? 'no reason given';
  return new ConnectionError('unexpected', `${name} refused the sign-in (${code}).`, CHECK_APP);
}
