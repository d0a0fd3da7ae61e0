import type { Vendor } from '../../shared/contract/oauth.ts';
import type { Services } from '../services.ts';
import { MICROSOFT_LOGIN, movedTo, VENDOR_DIALECTS } from './vendors.ts';

export const CALLBACK_PATH = '/oauth/callback/';
export const CONSENT_PATH = '/oauth/consent';

type Host = Pick<Services, 'ownUrl' | 'isShared'>;

export function loopbackRedirect(vendor: Vendor, port: number | string): string {
  const { host } = VENDOR_DIALECTS[vendor].loopback;
  return `http://${host}${port ? `:${port}` : ''}${CALLBACK_PATH}${vendor}`;
}

/** The address to register with the vendor. With no port open, each sign-in listens for itself. */
export function registeredRedirect(vendor: Vendor, host: Host): { uri: string; isWeb: boolean } {
  const base = host.ownUrl();
  if (base !== null && host.isShared) return { uri: base + CALLBACK_PATH + vendor, isWeb: true };
  const port = base === null ? VENDOR_DIALECTS[vendor].loopback.port : new URL(base).port;
  return { uri: loopbackRedirect(vendor, port), isWeb: false };
}

/** A client's admin cannot reach a laptop, so there the link ends on a blank page of Microsoft's. */
export function consentRedirect(host: Host): string {
  const base = host.ownUrl();
  return base !== null && host.isShared
    ? base + CONSENT_PATH
    : `${MICROSOFT_LOGIN}/common/oauth2/nativeclient`;
}

export function consentUrl(
  { tenant, clientId, scope, state }: Record<'tenant' | 'clientId' | 'scope' | 'state', string>,
  services: Host & Pick<Services, 'endpoints'>,
): string {
  const query = new URLSearchParams({
    client_id: clientId,
    scope,
    redirect_uri: consentRedirect(services),
    state,
  });
  const address = `${MICROSOFT_LOGIN}/${tenant || 'organizations'}/v2.0/adminconsent?${query.toString()}`;
  return movedTo(services.endpoints.signIn.microsoft, address);
}
