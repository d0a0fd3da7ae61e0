import { STATUS_CODES } from 'node:http';
import manifest from '../../../package.json' with { type: 'json' };
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { Core } from '../services.ts';
import { targetColumn } from './columns.ts';
import { signedHeaders } from './signature.ts';

const TIMEOUT_SECONDS = 15;

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'The connection was refused.',
  ECONNRESET: 'The connection was cut.',
  UND_ERR_SOCKET: 'The connection was closed without an answer.',
  UND_ERR_CONNECT_TIMEOUT: 'The connection timed out.',
};

export interface Answer {
  isAccepted: boolean;
  outcome: string;
  /** Trying again cannot help. */
  isFinal?: boolean;
  /** The receiver asks for no attempt sooner than this. */
  waitMs?: number;
}

/** One attempt. Nothing that the receiver says is kept but its status. */
export async function post(
  { vault, outbound, now }: Core,
  webhook: Pick<Row<'webhooks'>, 'id' | 'secret'>,
  delivery: Pick<Row<'webhook_deliveries'>, 'id' | 'body'>,
  stopped?: AbortSignal,
): Promise<Answer> {
  const opened = vault.open(webhook.secret, webhook.id);
  if (opened === null) {
    const outcome =
      "This server's key cannot open the secret. Delete the webhook and add it again.";
    return { isAccepted: false, isFinal: true, outcome };
  }
  const { url, signingSecret } = targetColumn.read(opened);
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    const response = await outbound.fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'user-agent': `Parapet/${manifest.version}`,
        ...signedHeaders(signingSecret, delivery, now()),
      },
      body: delivery.body,
      signal: stopped ? AbortSignal.any([timeout, stopped]) : timeout,
    });
    // The status is the answer, whatever becomes of the body.
    await response.body?.cancel().catch(() => undefined);
    return answerOf(response, now());
  } catch (error) {
    const outcome = timeout.aborted
      ? `No answer came within ${TIMEOUT_SECONDS} seconds.`
      : stopped?.aborted
        ? 'Parapet stopped before an answer came.'
        : faultOf(error);
    return { isAccepted: false, outcome };
  }
}

function answerOf({ ok, status, headers }: Response, now: number): Answer {
  const said = `Answered ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}.`;
  const retryAfter = headers.get('retry-after') ?? '';
  const waitMs = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - now;
  return {
    isAccepted: ok,
    outcome: status >= 300 && status < 400 ? `${said} Redirects are not followed.` : said,
    isFinal: status === 410,
    waitMs: waitMs > 0 ? waitMs : undefined,
  };
}

/** Never an error's own message, which may quote the address and a token in it. */
function faultOf(error: unknown): string {
  if (error instanceof AppError) return `${error.message} ${error.details.cure ?? ''}`.trim();
  const code = String((error as { cause?: { code?: string } }).cause?.code ?? 'no reason given');
  const kind = /CERT|SIGNATURE/.test(code)
    ? 'Its certificate is not trusted'
    : 'It could not be reached';
  return NETWORK_FAULTS[code] ?? `${kind} (${code}).`;
}
