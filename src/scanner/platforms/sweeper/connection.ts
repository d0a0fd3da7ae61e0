import type { Socket } from 'node:net';

export interface SiteConnection {
  /** Anything that `parseTarget` takes. */
  url: string;
  /** Lets it reach private and loopback addresses. Link-local and metadata ones stay refused. */
  allowsPrivate?: boolean;
  /** PEM certificates to trust instead of the usual authorities. */
  ca?: string;
  /** TCP ports to try instead of the usual database and remote-access ports. */
  ports?: readonly number[];
  /** HOST:PORT. By default the system's resolvers. */
  dnsServer?: string;
  /** Replaces the lookup of the host's addresses, but not the guard on them. */
  resolve?: (host: string) => Promise<string[]>;
  /** Replaces `net.connect`. Every connection to the site is opened by it, after the guard. */
  dial?: (address: string, port: number) => Socket;
  /** For one handshake or request, from connecting to the last byte. */
  timeoutMs?: number;
  /** The least time between the starts of two handshakes or requests. */
  paceMs?: number;
}
