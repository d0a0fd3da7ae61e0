import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { ColleagueAccess } from '../../shared/contract/colleagues.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { AppError } from '../app-error.ts';
import { ownAddress } from '../http/listen.ts';
import type { Core } from '../services.ts';
import { newCertificate, readSettings, writeSettings, type Settings } from './settings.ts';

/** The HTTPS port through which colleagues reach a computer that is otherwise closed. */
export interface Door {
  url: () => string | null;
  status: () => Omit<ColleagueAccess, 'isAvailable'>;
  /** Opens it if it was left open. A failure only shows in the status. */
  resume: (answer: RequestListener) => Promise<void>;
  set: (change: { isOn: boolean; port?: number }) => Promise<void>;
  close: () => Promise<void>;
}

interface Options extends Pick<Core, 'vault' | 'now'> {
  dataDir: string;
  onChange: () => void;
  /** By default every network of this computer. */
  host?: string;
}

export async function createDoor({ dataDir, vault, now, onChange, host }: Options): Promise<Door> {
  let settings = await readSettings(dataDir, vault);
  let answer: RequestListener | undefined;
  let server: Server | undefined;
  let problem: string | null = null;
  let changing = Promise.resolve();
  const address = (): string => host ?? ownAddress();
  const url = (): string | null => (server ? `https://${address()}:${settings.port}` : null);

  async function close(): Promise<void> {
    if (!server) return;
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    server = undefined;
    await closed;
  }

  async function apply(wanted: Settings): Promise<void> {
    await close();
    const { isOn, port } = wanted;
    const isUsable = !isOn || (wanted.tls?.expiresAt ?? 0) > now();
    const tls = isUsable ? wanted.tls : await newCertificate(address(), now());
    try {
      if (isOn) {
        const next = createServer({ cert: tls?.cert, key: tls?.key }, answer);
        await once(next.listen(port, host ?? '0.0.0.0'), 'listening');
        server = next;
      }
      settings = { isOn, port, tls };
      problem = null;
      await writeSettings(dataDir, vault, settings);
    } catch (error) {
      problem = `Port ${port} cannot be opened (${errorMessage(error)}).`;
      throw new AppError('CONFLICT', problem, { cure: 'Choose another port.', field: 'port' });
    } finally {
      onChange();
    }
  }

  return {
    url,
    status: () => ({
      isOn: settings.isOn,
      port: settings.port,
      url: url(),
      fingerprint: settings.tls ? new X509Certificate(settings.tls.cert).fingerprint256 : null,
      problem: settings.isOn ? problem : null,
    }),
    async resume(listener) {
      answer = listener;
      if (settings.isOn) await apply(settings).catch(() => undefined);
    },
    set({ isOn, port }) {
      const change = (): Promise<void> => apply({ ...settings, isOn, port: port ?? settings.port });
      return (changing = changing.then(change, change));
    },
    close,
  };
}
