import type { NodeHttpHandler } from '@smithy/node-http-handler';
import { everyPage } from '../../engine/pages.ts';
import { notUnderstood } from '../../engine/read.ts';
import { Requester } from '../../engine/requester.ts';
import {
  type Call,
  type InputOf,
  pagingOf,
  partsOf,
  permissionOf,
  type ReplyOf,
  type ServiceName,
  SERVICES,
} from './calls.ts';
import { explainFailure } from './failures.ts';
import { followingProxy } from './proxied-handler.ts';

export interface AwsCredentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string | undefined;
  expiration?: Date | undefined;
}

export type CredentialSource = () => Promise<AwsCredentials>;

interface SdkClient {
  send: (command: unknown, options: { abortSignal: AbortSignal }) => Promise<unknown>;
}

type Reply = Record<string, unknown>;

type SdkModule = Record<string, (new (argument: unknown) => unknown) | undefined>;

export interface Wire {
  requester: Requester;
  handler: NodeHttpHandler;
  endpoint: string | undefined;
}

function construct(sdk: SdkModule, name: string, argument: unknown): unknown {
  const Class = sdk[name];
  if (!Class) throw new Error(`The AWS SDK has no ${name}.`);
  return new Class(argument);
}

/** Makes the calls in the table, and no others, with one set of credentials. */
export class Transport {
  readonly #wire: Wire;
  readonly #credentials: CredentialSource;
  readonly #clients = new Map<string, SdkClient>();
  readonly #modules = new Map<ServiceName, SdkModule>();

  constructor(wire: Wire, credentials: CredentialSource) {
    this.#wire = wire;
    this.#credentials = credentials;
  }

  call<C extends Call>(call: C, region: string, input: InputOf<C>): Promise<ReplyOf<C>> {
    return this.send(call, region, input) as Promise<ReplyOf<C>>;
  }

  /** Every page of a list. A page that fails fails the whole list. */
  pages<C extends Call>(call: C, region: string, input: InputOf<C>): Promise<ReplyOf<C>[]> {
    return this.#pages(call, region, input as object) as Promise<never>;
  }

  /** The items of a list, from a field that every page must have. */
  async list<C extends Call, Field extends keyof ReplyOf<C> & string>(
    call: C,
    region: string,
    input: InputOf<C>,
    field: Field,
  ): Promise<NonNullable<ReplyOf<C>[Field]>> {
    const pages = await this.#pages(call, region, input as object);
    if (pages.some((page) => !Array.isArray(page[field]))) {
      throw notUnderstood(permissionOf(call), `it has no ${field}.`);
    }
    return pages.flatMap((page) => page[field]) as NonNullable<ReplyOf<C>[Field]>;
  }

  #pages(call: Call, region: string, input: object): Promise<Reply[]> {
    const [requestField, replyField] = pagingOf(call);
    return everyPage(permissionOf(call), async (cursor) => {
      const request = cursor ? { ...input, [requestField]: cursor } : input;
      const page = (await this.send(call, region, request)) as Reply;
      const { [replyField]: token, IsTruncated, Truncated } = page;
      if (!(IsTruncated ?? Truncated ?? token)) return { items: [page], next: null };
      if (token && typeof token === 'string') return { items: [page], next: token };
      throw notUnderstood(permissionOf(call), 'it is cut short, and names no next page.');
    });
  }

  protected async send(call: Call, region: string, input: unknown): Promise<unknown> {
    const [service, action] = partsOf(call);
    const sdk = this.#modules.get(service) ?? (SERVICES[service].load() as unknown as SdkModule);
    this.#modules.set(service, sdk);
    const lane = `${service} ${region}`;
    const client =
      this.#clients.get(lane) ??
      (construct(sdk, SERVICES[service].client, this.#settings(service, region)) as SdkClient);
    this.#clients.set(lane, client);
    return this.#wire.requester.send({
      lane,
      operation: action,
      send: (abortSignal) =>
        client.send(construct(sdk, `${action}Command`, input), { abortSignal }),
      explain: (error) => explainFailure(call, error),
    });
  }

  #settings(service: ServiceName, region: string): object {
    const { handler, endpoint } = this.#wire;
    return {
      region,
      credentials: this.#credentials,
      requestHandler: followingProxy(handler),
      // The requester retries, because it also has to slow the other requests down.
      maxAttempts: 1,
      // Otherwise the SDK may ask the instance metadata service where it is running.
      defaultsMode: 'standard',
      cacheMiddleware: true,
      useQueueUrlAsEndpoint: false,
      ...(endpoint && { endpoint, forcePathStyle: true, disableHostPrefix: true }),
      // S3 Control would put the account id in front of the endpoint's host.
      ...(endpoint &&
        service === 's3control' && { endpointProvider: () => ({ url: new URL(endpoint) }) }),
    };
  }
}
