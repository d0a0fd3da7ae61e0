import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ModelProvider } from '../../src/shared/contract/assistant.ts';

// The streaming replies of Anthropic's Messages API and OpenAI's Chat Completions, shaped like the
// recorded ones among the `ai` package's fixtures. Ollama's variant sends each tool call whole, and
// may end a turn of tool calls with "stop".

export type Turn =
  | { text: string; thenFalls?: 'silent' }
  | { calls: [name: string, input: object][] }
  | { status: 401 | 429 }
  | 'silence';

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: any;
  /** The text of each tool result so far. */
  results: string[];
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

let ids = 0;

function* anthropicEvents(turn: Extract<Turn, { text: string } | { calls: unknown }>) {
  const usage = { input_tokens: 25, output_tokens: 1 };
  const message = { id: `msg_${++ids}`, type: 'message', role: 'assistant', model: 'a-model' };
  yield { type: 'message_start', message: { ...message, content: [], stop_reason: null, usage } };
  const blocks =
    'text' in turn
      ? [
          {
            start: { type: 'text', text: '' },
            deltas: halves(turn.text).map((text) => ({ type: 'text_delta', text })),
          },
        ]
      : turn.calls.map(([name, input]) => ({
          start: {
            type: 'tool_use',
            id: `toolu_${++ids}`,
            name,
            input: {},
            caller: { type: 'direct' },
          },
          // The first piece is empty, and with no arguments there is no other.
          deltas: ['', ...(Object.keys(input).length > 0 ? halves(JSON.stringify(input)) : [])].map(
            (partial_json) => ({
              type: 'input_json_delta',
              partial_json,
            }),
          ),
        }));
  for (const [index, { start, deltas }] of blocks.entries()) {
    yield { type: 'content_block_start', index, content_block: start };
    yield { type: 'ping' };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  const stop_reason = 'text' in turn ? 'end_turn' : 'tool_use';
  yield {
    type: 'message_delta',
    delta: { stop_reason, stop_sequence: null },
    usage: { output_tokens: 15 },
  };
  yield { type: 'message_stop' };
}

function* openAiChunks(turn: Parameters<typeof anthropicEvents>[0], inPieces: boolean) {
  const head = {
    id: `chatcmpl-${++ids}`,
    object: 'chat.completion.chunk',
    created: 1,
    model: 'a-model',
  };
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    choices: [
      {
        index: 0,
        delta: inPieces ? delta : { role: 'assistant', content: '', ...delta },
        finish_reason,
      },
    ],
    usage: null,
  });
  if (inPieces)
    yield chunk({ role: 'assistant', content: 'text' in turn ? '' : null, refusal: null });
  if ('text' in turn) for (const content of halves(turn.text)) yield chunk({ content });
  for (const [index, [name, input]] of ('calls' in turn ? turn.calls : []).entries()) {
    const whole = JSON.stringify(input);
    const call = { index, id: `call_${++ids}`, type: 'function' };
    yield chunk({
      tool_calls: [{ ...call, function: { name, arguments: inPieces ? '' : whole } }],
    });
    for (const piece of inPieces ? halves(whole) : []) {
      yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
  }
  yield chunk({}, 'text' in turn || !inPieces ? 'stop' : 'tool_calls');
  const usage = { prompt_tokens: 25, completion_tokens: 15, total_tokens: 40 };
  yield { ...head, choices: [], usage };
}

function resultsIn({ messages }: any): string[] {
  return messages.flatMap(({ role, content }: any) => {
    if (role === 'tool') return [content];
    const parts = Array.isArray(content) ? content : [];
    return parts.filter(({ type }) => type === 'tool_result').map((part) => part.content);
  });
}

/** A model on loopback, whose every turn is what `reply` says. */
export async function startModelServer(provider: ModelProvider) {
  const isAnthropic = provider === 'anthropic';
  async function answer(incoming: IncomingMessage, response: ServerResponse) {
    const body = await json(incoming);
    const request = {
      path: incoming.url!,
      headers: incoming.headers,
      body,
      results: resultsIn(body),
    };
    model.requests.push(request);
    const turn = model.reply(request);
    if (turn === 'silence') return;
    if ('status' in turn) {
      const type = turn.status === 429 ? 'rate_limit_error' : 'authentication_error';
      const error = { type, message: `Refused ${incoming.headers.authorization}.` };
      response
        .writeHead(turn.status, { 'content-type': 'application/json', 'retry-after': '0' })
        .end(
          JSON.stringify(
            isAnthropic
              ? { type: 'error', error }
              : { error: { ...error, param: null, code: null } },
          ),
        );
      return;
    }
    const lines = isAnthropic
      ? [...anthropicEvents(turn)].map(
          (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
        )
      : [
          ...[...openAiChunks(turn, provider === 'openai')].map((chunk) => JSON.stringify(chunk)),
          '[DONE]',
        ].map((data) => `data: ${data}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if ('thenFalls' in turn) response.write(lines.slice(0, -3).join(''));
    else response.end(lines.join(''));
  }
  const server = createServer((...exchange) => void answer(...exchange)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const model = {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [] as ModelRequest[],
    reply: (_request: ModelRequest): Turn => ({ text: 'Ready.' }),
    close: () => server.close().closeAllConnections(),
  };
  return model;
}
