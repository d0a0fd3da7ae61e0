import type { NodeHttpHandler } from '@smithy/node-http-handler';
import { mayUseProxy, proxyFor } from '../../network/network.ts';

type Handler = Pick<NodeHttpHandler, 'handle'>;

/** By proxy. They outlive a scan, but an idle socket does not keep the process alive. */
const handlers = new Map<string | null, Promise<Handler>>();

/** The SDK makes agents of its own, which know of no proxy. */
export function followingProxy(direct?: Handler): Handler | undefined {
  if (!mayUseProxy()) return direct;
  return {
    async handle(request, options) {
      const { protocol, hostname, port } = request;
      const proxy = await proxyFor(`${protocol}//${hostname}${port ? `:${port}` : ''}`);
      const handler = proxy === null && direct ? direct : await handlerOf(proxy);
      return handler.handle(request, options);
    },
  };
}

function handlerOf(proxy: string | null): Promise<Handler> {
  const proxyEnv = proxy === null ? undefined : { HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
  const agent = { keepAlive: true, maxSockets: Infinity, proxyEnv };
  const handler =
    handlers.get(proxy) ??
    import('@smithy/node-http-handler').then(
      (sdk) => new sdk.NodeHttpHandler({ httpAgent: agent, httpsAgent: agent }),
    );
  handlers.set(proxy, handler);
  return handler;
}
