import { z } from 'zod';

export function isLoopback(address: URL | string): boolean {
  const hostname = typeof address === 'string' ? address : address.hostname;
  return ['localhost', '::1', '[::1]'].includes(hostname) || /^127(\.\d+){3}$/.test(hostname);
}

/** The origin of a team server, from a bare name or any link into it. */
export const serverAddress = z
  .string()
  .trim()
  .min(1, 'Server address is required!')
  .max(2048)
  .transform((typed, context) => {
    const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(typed);
    const url = URL.parse(hasScheme ? typed : `https://${typed}`);
    if (!url || !['http:', 'https:'].includes(url.protocol)) {
      context.addIssue('Enter an address such as parapet.example.com.');
      return z.NEVER;
    }
    if (url.username || url.password) {
      context.addIssue('Leave the user name and password out of the address.');
      return z.NEVER;
    }
    // `parapet serve` speaks plain http.
    return !hasScheme && isLoopback(url) ? new URL(`http://${typed}`).origin : url.origin;
  });

/** Whether others on the network could read what is sent there. */
export function isUnencrypted(origin: string): boolean {
  const url = new URL(origin);
  return url.protocol === 'http:' && !isLoopback(url);
}
