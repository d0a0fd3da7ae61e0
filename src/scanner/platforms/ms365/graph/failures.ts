import { z } from 'zod';
import type { Gap } from '../../../../shared/domain/verdict.ts';
import { ReadError } from '../../../engine/read.ts';
import type { Failure } from '../../../engine/requester.ts';
import { type ApiDialect, type ApiReply, failure } from '../../../engine/token-api.ts';
import { type Call, CALLS } from './calls.ts';

export const GRAPH_ORIGIN = 'https://graph.microsoft.com';

export type Plan = 'P1' | 'P2';

const NOT_FOUND = 'NotFound';
/** A 404 with any other code may come from a proxy, or from a path that Graph has dropped. */
const NOT_FOUND_CODES = new Set([
  'Request_ResourceNotFound',
  'ResourceNotFound',
  'resourceNotFound',
  NOT_FOUND,
  'ErrorInvalidUser',
  'MailboxNotEnabledForRESTAPI',
  'MailboxNotHostedInExchangeOnline',
]);

const envelope = z.object({ error: z.object({ code: z.string(), message: z.string().catch('') }) });

export function unlicensedGap(plan: Plan, permission: string): Gap {
  return {
    cause: 'unlicensed',
    permission,
    message: `This check needs Microsoft Entra ID ${plan}, which the tenant does not have.`,
    cure: `Upgrade your license to Microsoft Entra ID ${plan === 'P1' ? 'P1 or P2' : 'P2'}.`,
  };
}

export function isUnlicensed(error: unknown): boolean {
  return error instanceof ReadError && error.gap.cause === 'unlicensed';
}

/** Gives null where Graph says that the object, or the user's mailbox, does not exist. */
export async function orMissing<Value>(read: Promise<Value>): Promise<Value | null> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof ReadError && error.code === NOT_FOUND) return null;
    throw error;
  }
}

function denialCure(call: Call, code: string): string {
  const scope = CALLS[call][1];
  if (code === 'Authentication_RequestFromUnsupportedUserRole') {
    return 'Give the account that signed in the Global Reader role, then re-authenticate.';
  }
  if (scope === 'MailboxSettings.Read') {
    return `Send the admin consent link to grant ${scope}, and check that no Exchange access policy keeps Parapet from this mailbox.`;
  }
  return `Grant ${scope}: re-authenticate with the Global Reader role, or send the admin consent link.`;
}

function explain({ status, body }: ApiReply, call: Call): Failure | undefined {
  if (status < 400 || status >= 500 || status === 429 || status === 408) return undefined;
  const { code = '', message = '' } = envelope.safeParse(body).data?.error ?? {};
  const never = (cause: Gap['cause'], text: string, cure: string, errorCode = code): Failure =>
    failure('never', { cause, permission: call, message: text, cure }, errorCode);

  if (code === 'Authentication_RequestFromNonPremiumTenantOrB2CTenant') {
    return failure('never', unlicensedGap('P1', call), code);
  }
  if (code === 'AadPremiumLicenseRequired' || /not licensed for this feature/i.test(message)) {
    const plan = /identityProtection|roleManagement/.test(call) ? 'P2' : 'P1';
    return failure('never', unlicensedGap(plan, call), code);
  }
  if (/does not have a SPO license/i.test(message)) {
    const cure = 'If the company does not use SharePoint or OneDrive, there is nothing to do.';
    return never('unlicensed', 'The tenant has no SharePoint licence.', cure);
  }
  const detail = code ? ` (${code.slice(0, 80)})` : '';
  if (status === 401 || status === 403) {
    return never('denied', `Microsoft refused ${call}${detail}.`, denialCure(call, code));
  }
  return never(
    'unexpected',
    `Microsoft answered ${call} with status ${status}${detail}.`,
    'Scan again. If it happens again, report it to the Parapet project.',
    status === 404 && NOT_FOUND_CODES.has(code) ? NOT_FOUND : '',
  );
}

export const GRAPH: ApiDialect = {
  name: 'Microsoft',
  origins: [GRAPH_ORIGIN],
  // SharePoint and Exchange also answer 401, with codes of their own, to a token that is good.
  refusesToken: ({ status, body }) =>
    status === 401 &&
    (envelope.safeParse(body).data?.error.code ?? 'InvalidAuthenticationToken') ===
      'InvalidAuthenticationToken',
  explain: (reply, { permission }) => explain(reply, permission as Call),
};
