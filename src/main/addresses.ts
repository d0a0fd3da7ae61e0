import { isLoopback } from '../shared/domain/server-address.ts';

export const UI_SCHEME = 'app';
export const UI_URL = `${UI_SCHEME}://ui/`;

/** Node gives every custom scheme the origin "null", so the parts are compared instead. */
export function isUiUrl(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === `${UI_SCHEME}:` && url.host === 'ui';
}

/** The address to hand to the system's browser, if it is one that may go there. */
export function externalUrl(address: string): string | null {
  const url = URL.parse(address);
  return url?.protocol === 'https:' ? url.href : null;
}

/** Where a sign-in may go. Plain http is for the server's redirect listener on this computer. */
export function signInUrl(address: string): string | null {
  const url = URL.parse(address);
  return url?.protocol === 'http:' && isLoopback(url) ? url.href : externalUrl(address);
}

interface Frame {
  url: string;
}

/** Only the top frame of our own window, showing our own page, may use the bridge. */
export function isTrustedSender(sender: Frame | null, mainFrame: Frame | undefined): boolean {
  return sender !== null && sender === mainFrame && isUiUrl(sender.url);
}
