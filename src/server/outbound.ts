import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { classOfAddress } from '../scanner/network/address-guard.ts';
import { proxyFor } from '../scanner/network/network.ts';
import { AppError } from './app-error.ts';

/** The way to any address that a company chose, such as a webhook or a model. */
export interface Outbound {
  /** Follows no redirect, and connects to the very address that it checked. */
  fetch: typeof fetch;
  /** Refuses early, so that a form can say why. `fetch` checks again each time. */
  requireAllowed: (url: string | URL) => Promise<void>;
}

export interface OutboundRules {
  /** On someone's own computer, the private network is theirs too. */
  isOwnNetwork: () => boolean;
  /** Private hosts that the operator has opened to every company. */
  allowedHosts: readonly string[];
}

export type Resolver = (host: string) => Promise<string[]>;

const systemResolver: Resolver = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address);

/** Every address of the URL's host, if all of them may be connected to. */
export async function allowedAddresses(
  url: URL,
  rules: OutboundRules,
  resolve: Resolver,
): Promise<string[]> {
  if (!/^https?:$/.test(url.protocol)) {
    throw new AppError('INVALID_INPUT', 'The address must start with https:// or http://.');
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host) ? [host] : await resolve(host).catch(() => []);
  if (addresses.length === 0) {
    throw new AppError('CONNECTION_FAILED', `The name ${host} was not found.`, {
      cure: 'Check the address.',
    });
  }
  const classes = addresses.map(classOfAddress);
  if (classes.includes('forbidden')) {
    throw new AppError('FORBIDDEN', `${host} is a link-local, metadata or reserved address.`);
  }
  const isOpened = [url.hostname, url.host].some((name) => rules.allowedHosts.includes(name));
  if (classes.includes('private') && !rules.isOwnNetwork() && !isOpened) {
    throw new AppError('FORBIDDEN', `${host} is on this server's private network.`, {
      cure: "Use a public address, or ask this server's operator to list it in PARAPET_PRIVATE_HOSTS.",
    });
  }
  return addresses;
}

export function createOutbound(rules: OutboundRules, resolve: Resolver = systemResolver): Outbound {
  return {
    async requireAllowed(url) {
      await allowedAddresses(new URL(url), rules, resolve);
    },
    async fetch(target, init) {
      const url = new URL(target instanceof Request ? target.url : target);
      const found = await allowedAddresses(url, rules, resolve);
      const addresses = found.map((address) => ({ address, family: isIP(address) }));
      const undici = await import('undici');
      const proxy = await proxyFor(url);
      const dispatcher =
        proxy === null
          ? new undici.Agent({
              connect: {
                autoSelectFamily: true,
                lookup: (_host, _options, done) => done(null, addresses),
              },
            })
          : new undici.ProxyAgent(proxy);
      const request = { ...init, dispatcher, redirect: 'manual' } as Parameters<
        typeof undici.fetch
      >[1];
      try {
        return (await undici.fetch(url, request)) as unknown as Response;
      } finally {
        // Waits for the body, then ends the connection.
        dispatcher.close().catch(() => undefined);
      }
    },
  };
}
