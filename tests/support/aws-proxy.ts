import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  request as httpRequest,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AwsReply,
  type AwsRequest,
  denial,
  errorReply,
  identifyRequest,
  throttling,
} from './aws-wire.ts';

/** `cut` drops the connection before the reply, `cut-body` midway; `stall` never ends the reply. */
export type Fault = 'deny' | 'throttle' | 'cut' | 'cut-body' | 'stall';

/** Answers in moto's place. `upstream` gives moto's own answer; returning nothing passes that on. */
export type Handler = (
  request: AwsRequest,
  upstream: (changes?: Partial<AwsRequest>) => Promise<AwsReply>,
) => AwsReply | Fault | undefined | Promise<AwsReply | Fault | undefined>;

export interface AwsProxy {
  endpoint: string;
  /** Every request so far, the refused ones included. */
  requests: AwsRequest[];
  /** What to do instead of forwarding, by call: `faults.set('s3:GetBucketAcl', 'deny')`. */
  faults: Map<string, Fault | Handler>;
  /** Forgets the faults and the requests. */
  reset: () => void;
  stop: () => Promise<void>;
}

interface ProxyOptions {
  latencyMs?: number;
  /** Throttles each service, over all regions, beyond this many requests a second. */
  perSecond?: number;
  /** Asks moto each distinct question once. For tests that scan an unchanging account many times. */
  replay?: boolean;
}

function forward(target: string, { method, url, body }: AwsRequest, headers: IncomingHttpHeaders) {
  return new Promise<AwsReply>((resolve, reject) => {
    const sent = {
      ...headers,
      host: new URL(target).host,
      'content-length': Buffer.byteLength(body),
    };
    httpRequest(target + url, { method, headers: sent, agent: false }, (reply) => {
      const kept = Object.entries(reply.headers).filter(([name]) =>
        /^(content-type|x-amzn?-(?!crc))/.test(name),
      );
      text(reply).then(
        (body) =>
          resolve({
            status: reply.statusCode!,
            headers: Object.fromEntries(kept) as AwsReply['headers'],
            body,
          }),
        reject,
      );
    })
      .on('error', reject)
      .end(body);
  });
}

function respond(response: ServerResponse, call: string, answer: AwsReply | Fault) {
  if (answer === 'cut') return void response.destroy();
  if (answer === 'cut-body' || answer === 'stall') {
    response.writeHead(200, { 'content-length': 1000 });
    return void response.write(' ', () => answer === 'cut-body' && response.destroy());
  }
  const reply =
    answer === 'deny' ? denial(call) : answer === 'throttle' ? throttling(call) : answer;
  response.writeHead(reply.status, reply.headers).end(reply.body);
}

/** Stands between the scanner and moto, which never refuses or delays anything. With no target, only `faults` answer. */
export async function startAwsProxy(
  target: string | null,
  { latencyMs = 0, perSecond, replay }: ProxyOptions = {},
): Promise<AwsProxy> {
  const requests: AwsRequest[] = [];
  const faults = new Map<string, Fault | Handler>();
  const recorded = new Map<string, Promise<AwsReply>>();
  const admitted = new Map<string, number[]>();

  function isOverLimit(call: string) {
    if (perSecond === undefined) return false;
    const [service = ''] = call.split(':');
    const recent = (admitted.get(service) ?? []).filter((at) => at > performance.now() - 1000);
    admitted.set(service, recent.length < perSecond ? [...recent, performance.now()] : recent);
    return recent.length >= perSecond;
  }

  async function ask(request: AwsRequest, headers: IncomingHttpHeaders) {
    if (target === null) return errorReply(request.call, 400, 'NotExpected');
    // The report is first "started" and then "complete", and only the second answer can be replayed.
    const key = JSON.stringify({ ...request, accessKeyId: '' });
    const reply = recorded.get(key) ?? forward(target, request, headers);
    if (replay && !(await reply).body.includes('<State>STARTED')) recorded.set(key, reply);
    return reply;
  }

  const server = createServer((incoming, response) => {
    const handle = async () => {
      const request = identifyRequest(incoming, await text(incoming));
      requests.push(request);
      const fault = isOverLimit(request.call) ? 'throttle' : faults.get(request.call);
      if (latencyMs > 0) await sleep(latencyMs);
      const upstream = (changes?: Partial<AwsRequest>) =>
        ask({ ...request, ...changes }, incoming.headers);
      const answer = typeof fault === 'function' ? await fault(request, upstream) : fault;
      respond(response, request.call, answer ?? (await upstream()));
    };
    handle().catch((error) => response.destroy(error));
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    faults,
    reset: () => {
      faults.clear();
      requests.length = 0;
    },
    stop: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
