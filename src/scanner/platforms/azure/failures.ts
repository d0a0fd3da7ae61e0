import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import type { Failure } from '../../engine/requester.ts';
import { type ApiDialect, type ApiReply, failure } from '../../engine/token-api.ts';
import { ORIGIN } from './calls.ts';

/** The `code` of the ReadError where a resource has been deleted. */
export const GONE = 'gone';
/** And where the subscription has never turned the service on. */
export const UNREGISTERED = 'unregistered';

export const GRANT_READER =
  'Give the account that signed in the Reader role on the whole subscription, then scan again.';

const DELETED =
  /^((Parent)?Resource|ResourceGroup|StorageAccount|Container|)NotFound$|^RoleDefinitionDoesNotExist$/;
const RETIRED = /^(InvalidApiVersion|NoRegisteredProviderFound|InvalidResourceType)/;
const NOT_REGISTERED = /MissingSubscriptionRegistration|Subscription ?Not ?Registered/i;
const OTHER_TENANT = 'InvalidAuthenticationTokenTenant';

const envelope = z.object({
  error: z.object({ code: z.string().default(''), message: z.string().default('') }),
});

function errorOf({ body }: ApiReply): { code: string; message: string } {
  return envelope.safeParse(body).data?.error ?? { code: '', message: '' };
}

/** Azure's own message is left out: it holds request ids, which would make two scans differ. */
function explain(reply: ApiReply, permission: string): Failure | undefined {
  const { status } = reply;
  if (status < 400 || status >= 500 || status === 408 || status === 429) return undefined;
  const { code, message } = errorOf(reply);
  const final = (cause: Gap['cause'], text: string, cure: string, name?: string): Failure =>
    failure('never', { cause, permission, message: text, cure }, name);

  if (code === OTHER_TENANT) {
    const cure = 'Sign in with an account of the directory that the subscription is in.';
    return final('denied', 'The subscription belongs to another Microsoft Entra tenant.', cure);
  }
  if (/^(SubscriptionNotFound|InvalidSubscriptionId)$/.test(code)) {
    return final('denied', 'The subscription is gone, or hidden from this account.', GRANT_READER);
  }
  if (/DisabledSubscription/.test(code)) {
    return final('disabled', 'The subscription is disabled.', 'Reactivate it in the Azure portal.');
  }
  if (status === 403) return final('denied', `Azure denied ${permission}.`, GRANT_READER);
  if (NOT_REGISTERED.test(`${code} ${message}`)) {
    const [provider] = permission.split('/');
    const cure = 'Register it under Resource providers in the subscription.';
    return final('disabled', `${provider} is not registered.`, cure, UNREGISTERED);
  }
  if (RETIRED.test(code)) {
    const text = `Azure does not serve the API version that Parapet uses for ${permission}.`;
    return final('unexpected', text, 'Update Parapet. If that does not help, report it.');
  }
  const text = `Azure answered ${permission} with ${/^\w{1,80}$/.test(code) ? code : `status ${status}`}.`;
  return final('unexpected', text, 'Scan again later.', DELETED.test(code) ? GONE : String(status));
}

export const DIALECT: ApiDialect = {
  name: 'Azure',
  origins: [ORIGIN],
  refusesToken: (reply) => reply.status === 401 && errorOf(reply).code !== OTHER_TENANT,
  explain: (reply, { permission }) => explain(reply, permission),
};
