import tls from 'node:tls';
import type { Dispatcher } from 'undici';
import { errorMessage } from '../../shared/error-message.ts';
import { chooseProxy, namesProxy, type SystemProxy } from './proxy-rules.ts';

// Node keeps its trusted certificates and the dispatcher of `fetch` for each thread, so this does too.
let system: SystemProxy | undefined;

/** Makes this thread trust the system's certificates, and `fetch` follow the proxy. */
export async function followNetworkSettings(systemProxy?: SystemProxy): Promise<void> {
  system = systemProxy;
  trustSystemCertificates();
  if (mayUseProxy()) await routeFetch();
}

/** Only the desktop app has one. */
export function systemProxy(): SystemProxy | undefined {
  return system;
}

export function mayUseProxy(): boolean {
  return system !== undefined || namesProxy(process.env);
}

/** Asked for every request, so a change of network is followed at once. */
export function proxyFor(origin: string | URL): Promise<string | null> {
  return chooseProxy(new URL(origin), process.env, system);
}

function trustSystemCertificates(): void {
  try {
    const trusted = new Set(tls.getCACertificates('default'));
    const added = tls.getCACertificates('system').filter((pem) => !trusted.has(pem));
    if (added.length > 0) tls.setDefaultCACertificates([...trusted, ...new Set(added)]);
  } catch (error) {
    console.error(`The system's certificates cannot be used: ${errorMessage(error)}`);
  }
}

/** Beneath `fetch`, so that each step of a redirect is routed for itself. */
async function routeFetch(): Promise<void> {
  const { Agent, ProxyAgent, setGlobalDispatcher } = await import('undici');
  const agents = new Map<string, Dispatcher>();
  function agentOf(proxy: string): Dispatcher {
    const agent = agents.get(proxy) ?? new ProxyAgent(proxy);
    agents.set(proxy, agent);
    return agent;
  }
  setGlobalDispatcher(
    new Agent().compose((direct) => (request, handler) => {
      proxyFor(request.origin ?? '')
        .then((proxy) =>
          proxy === null ? direct(request, handler) : agentOf(proxy).dispatch(request, handler),
        )
        // undici gives no controller either, when a request fails before it has begun.
        .catch((error: Error) => handler.onResponseError?.(null as never, error));
      return true;
    }),
  );
}
