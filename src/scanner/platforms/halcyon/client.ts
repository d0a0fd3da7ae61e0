import { parseReply } from '../../engine/parse.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { gapOf, notUnderstood, ReadError } from '../../engine/read.ts';
import { type ApiDialect, failure, TokenApi } from '../../engine/token-api.ts';
import { type Call, CALLS, ORIGINS, type PagedCall, type Policies, TENANT_HEADER } from './api.ts';
import type { HalcyonConnection } from './connection.ts';

const MOST_PAGES = 2000;

const explain: ApiDialect['explain'] = ({ status }, { permission }) =>
  status === 403
    ? failure('never', {
        cause: 'denied',
        permission,
        message: `Halcyon refused ${permission}.`,
        cure: 'The account’s role may be too low: it needs ReadOnly or higher in this tenant.',
      })
    : undefined;

/** Calls to Halcyon for one scan, or one fetch of alerts. */
export class HalcyonClient {
  readonly now: number;
  readonly #api: TokenApi;
  readonly #origin: string;
  readonly #headers: Record<string, string>;
  readonly #policies = new Map<string, Promise<Policies>>();

  constructor(connection: HalcyonConnection, { now, signal }: ScanOptions) {
    const { region = 'us', tenantId } = connection;
    this.now = now;
    this.#origin = ORIGINS[region];
    this.#headers = tenantId ? { [TENANT_HEADER]: tenantId } : {};
    this.#api = new TokenApi(
      { name: 'Halcyon', origins: [this.#origin], explain },
      connection,
      signal,
    );
  }

  async get<Reply>({ name, path, body, reply }: Call<Reply>): Promise<Reply> {
    const json = await this.#api.json({
      url: this.#origin + path,
      permission: name,
      body,
      headers: this.#headers,
    });
    try {
      return parseReply(reply, json);
    } catch (error) {
      throw new ReadError(gapOf(error, name));
    }
  }

  /** An item that moves between pages while they are read is missed. The count shows that. */
  async pages<Item extends { id: string }>(
    call: PagedCall<Item>,
  ): Promise<{ items: Item[]; isWhole: boolean }> {
    const found = new Map<string, Item>();
    for (let page = 1; page <= MOST_PAGES; page += 1) {
      const { items, totalPages, totalItems } = await this.get(call(page));
      const before = found.size;
      for (const item of items) found.set(item.id, item);
      if (page >= totalPages)
        return { items: [...found.values()], isWhole: found.size >= totalItems };
      if (found.size === before) break;
    }
    throw notUnderstood(call(1).name, 'its pages never end.');
  }

  async list<Item extends { id: string }>(call: PagedCall<Item>): Promise<Item[]> {
    for (let attempt = 0; attempt < 2; attempt += 1) {
      const { items, isWhole } = await this.pages(call);
      if (isWhole) return items;
    }
    throw notUnderstood(call(1).name, 'its pages hold fewer items than it counts.');
  }

  /** Read once, however many devices share the group. */
  policiesOf(groupId: string): Promise<Policies> {
    const policies =
      this.#policies.get(groupId) ??
      this.get(CALLS.policyGroup(groupId)).then((group) => group.policies);
    this.#policies.set(groupId, policies);
    return policies;
  }

  close(): void {
    this.#api.close();
  }
}
