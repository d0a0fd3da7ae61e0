import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { errorMessage } from '../../../../shared/error-message.ts';
import { unlessAborted } from '../../../engine/abort.ts';
import { ReadError } from '../../../engine/read.ts';
import type { SiteConnection } from '../connection.ts';

const TIMEOUT_MS = 6000;
const PORT_TIMEOUT_MS = 2000;
const PACE_MS = 50;
const AT_ONCE = 4;
/** After this many, a stalled site is asked nothing more. */
const MOST_TIMEOUTS = 4;

const REASONS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the server closed the connection',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  ETIMEDOUT: 'no answer in time',
};

/** `what` is a request or a handshake, such as GET /. */
export function failure(what: string, reason: string, code = ''): ReadError {
  return new ReadError(
    {
      cause: code === 'THROTTLED' ? 'throttled' : 'unreachable',
      permission: what,
      message: `${what} failed: ${reason}.`,
      cure: 'Check that the site is up and that its firewall lets this computer in, then scan again.',
    },
    code,
  );
}

/** Accepts whatever a neglected server offers: it is there to be looked at, and gets no secrets. */
function lenientContext(ca: string | undefined): tls.SecureContext {
  const options = { ca, minVersion: 'TLSv1' } as const;
  if (process.versions.electron) return tls.createSecureContext(options);
  // Electron's BoringSSL has no security levels.
  return tls.createSecureContext({ ...options, ciphers: 'ALL:@SECLEVEL=0' });
}

/** Every connection to one site: to one checked address, paced, and with a deadline. */
export class Wire {
  readonly host: string;
  readonly #address: string;
  readonly #connection: SiteConnection;
  readonly #signal: AbortSignal;
  readonly #waiting: (() => void)[] = [];
  #context: tls.SecureContext | undefined;
  #running = 0;
  #nextStartAt = 0;
  #timeouts = 0;
  #isThrottled = false;

  constructor(connection: SiteConnection, host: string, address: string, signal: AbortSignal) {
    this.host = host;
    this.#address = address;
    this.#connection = connection;
    this.#signal = signal;
  }

  /** The site asked us to slow down, so this scan sends no more. */
  throttled(): void {
    this.#isThrottled = true;
  }

  /** Runs `talk` on a new connection, which is closed afterwards. Failures become ReadErrors. */
  async exchange<T>(
    what: string,
    port: number,
    talk: (socket: Socket, deadline: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (this.#running < AT_ONCE) this.#running += 1;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      if (this.#isThrottled) throw failure(what, 'the site limits requests (429)', 'THROTTLED');
      if (this.#timeouts >= MOST_TIMEOUTS) throw failure(what, 'the site has stopped answering');
      await this.#pace();
      const timeout = AbortSignal.timeout(this.#connection.timeoutMs ?? TIMEOUT_MS);
      return await this.#open(what, port, timeout, talk).finally(() => {
        if (timeout.aborted) this.#timeouts += 1;
      });
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running -= 1;
    }
  }

  /** Whether a port accepts a connection. Nothing is sent on it. */
  async accepts(port: number): Promise<boolean> {
    const wait = Math.min(this.#connection.timeoutMs ?? Infinity, PORT_TIMEOUT_MS);
    try {
      const what = `Connecting to port ${port}`;
      return await this.#open(what, port, AbortSignal.timeout(wait), async () => true);
    } catch (error) {
      // The three ways in which a firewall says no. Any other fault is on our side.
      const closed = ['ECONNREFUSED', 'ETIMEDOUT', 'EHOSTUNREACH'];
      if (error instanceof ReadError && closed.includes(error.code)) return false;
      throw error;
    }
  }

  async secure(socket: Socket, deadline: AbortSignal): Promise<tls.TLSSocket> {
    const secured = tls.connect({
      socket,
      secureContext: (this.#context ??= lenientContext(this.#connection.ca)),
      servername: isIP(this.host) ? undefined : this.host,
      // The certificate is judged by the rules instead.
      rejectUnauthorized: false,
      checkServerIdentity: () => undefined,
    });
    secured.on('error', () => secured.destroy());
    await once(secured, 'secureConnect', { signal: deadline });
    return secured;
  }

  async #pace(): Promise<void> {
    const wait = Math.max(0, this.#nextStartAt - performance.now());
    this.#nextStartAt = performance.now() + wait + (this.#connection.paceMs ?? PACE_MS);
    if (wait > 0) await sleep(wait);
  }

  async #open<T>(
    what: string,
    port: number,
    timeout: AbortSignal,
    talk: (socket: Socket, deadline: AbortSignal) => Promise<T>,
  ): Promise<T> {
    this.#signal.throwIfAborted();
    const socket = this.#connection.dial?.(this.#address, port) ?? connect(port, this.#address);
    socket.on('error', () => socket.destroy());
    const deadline = AbortSignal.any([this.#signal, timeout]);
    try {
      await once(socket, 'connect', { signal: deadline });
      return await unlessAborted(talk(socket, deadline), this.#signal);
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof ReadError) throw error;
      const { code: own = '', reason } = error as { code?: string; reason?: string };
      const code = timeout.aborted ? 'ETIMEDOUT' : own;
      throw failure(what, REASONS[code] ?? reason ?? errorMessage(error), code);
    } finally {
      socket.destroy();
    }
  }
}
