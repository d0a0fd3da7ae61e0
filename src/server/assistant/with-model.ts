import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { isStepCount, streamText, type LanguageModel, type ToolSet } from 'ai';
import { LONGEST_ANSWER, type ChatEvent, type Question } from '../../shared/contract/assistant.ts';
import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { CompanyContext } from '../http/handle.ts';
import { unlinkedMentions } from './mentions.ts';
import type { ChosenModel } from './model-choice.ts';
import { modelFailure } from './model-failure.ts';
import { instructionsFor } from './prompt.ts';
import { readerOf } from './reader.ts';
import { resultText, TOOLS, type Tool } from './tools.ts';

const MOST_STEPS = 8;
const MOST_TOOL_CALLS = 24;
const MOST_OUTPUT_TOKENS = 4096;
const LONGEST_TURN = 10 * MINUTE;

const BY_NAME = new Map<string, Tool>(Object.entries(TOOLS));

// The package would otherwise write to stdout, past the server's log.
globalThis.AI_SDK_LOG_WARNINGS = false;

export async function* answerWithModel(
  { messages, about }: Question,
  chosen: ChosenModel,
  context: CompanyContext,
): AsyncGenerator<ChatEvent> {
  const { services, signal } = context;
  const apiKey = keyOf(chosen, context);
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(), chosen.wait_seconds * 1000);
  const abortSignal = AbortSignal.any([signal, stop.signal, AbortSignal.timeout(LONGEST_TURN)]);
  let lastStatus: number | undefined;
  const send: typeof fetch = async (url, request) => {
    const response = await services.outbound.fetch(url, request);
    lastStatus = response.status;
    return response;
  };

  const results: unknown[] = [];
  let answer = '';
  let isNewParagraph = false;
  try {
    const { stream } = streamText({
      model: connect(chosen, apiKey, send),
      instructions: instructionsFor(about, services.now()),
      messages,
      tools: toolsFor(context, results),
      stopWhen: isStepCount(MOST_STEPS),
      maxOutputTokens: MOST_OUTPUT_TOKENS,
      maxRetries: 1,
      abortSignal,
      // Errors also arrive in the stream. By default they are printed, with the whole prompt.
      onError: () => undefined,
    });
    for await (const part of stream) {
      silence.refresh();
      if (part.type === 'error') throw part.error;
      if (part.type === 'tool-call') {
        isNewParagraph = answer !== '';
        yield { type: 'reading', what: BY_NAME.get(part.toolName)?.reads ?? 'your data' };
      }
      const isCut = part.type === 'finish' && part.finishReason === 'length';
      if (part.type !== 'text-delta' && !isCut) continue;
      const added = part.type === 'text-delta' ? part.text : '\n\n*The answer was cut short.*';
      const text = (isNewParagraph ? '\n\n' : '') + added;
      isNewParagraph = false;
      answer += text;
      if (answer.length > LONGEST_ANSWER) throw new Error('its answer ran too long');
      yield { type: 'text', text };
    }
    abortSignal.throwIfAborted();
    if (answer.trim() === '') throw new Error('it ended without an answer');
  } catch (error) {
    signal.throwIfAborted();
    throw modelFailure(error, { chosen, apiKey, lastStatus, isTimedOut: abortSignal.aborted });
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
  yield { type: 'end', model: chosen.model, links: unlinkedMentions(answer, results) };
}

function keyOf({ secret, owner }: ChosenModel, { services }: CompanyContext): string {
  const key = secret === null ? '' : services.vault.open(secret, owner.id);
  if (key !== null) return key;
  throw new AppError('CONNECTION_FAILED', 'The saved API key can no longer be opened.', {
    cure: 'Enter it again under Settings, Assistant.',
  });
}

/** The key and address are always given, or the packages would take the server's own from its environment. */
function connect(chosen: ChosenModel, apiKey: string, send: typeof fetch): LanguageModel {
  const options = { apiKey, baseURL: chosen.base_url, fetch: send };
  if (chosen.provider === 'anthropic') return createAnthropic(options)(chosen.model);
  if (chosen.provider === 'openai') return createOpenAI(options).chat(chosen.model);
  return createOpenAICompatible({ ...options, name: 'compatible' })(chosen.model);
}

/** Each result is also added to `results`. */
function toolsFor(context: CompanyContext, results: unknown[]): ToolSet {
  const reader = readerOf(context);
  let calls = 0;
  async function execute(tool: Tool, input: Record<string, unknown>): Promise<string> {
    if (++calls > MOST_TOOL_CALLS) throw new Error('Answer now, from what you have read.');
    try {
      const result = await tool.run(input, reader);
      results.push(result);
      return resultText(result);
    } catch (error) {
      if (error instanceof AppError) throw error;
      context.services.log.error(error, 'A tool of the assistant failed.');
      throw new Error('This could not be read.', { cause: error });
    }
  }
  return Object.fromEntries(
    [...BY_NAME].map(([name, tool]) => [
      name,
      {
        description: tool.description,
        inputSchema: tool.input,
        execute: (input: Record<string, unknown>) => execute(tool, input),
      },
    ]),
  );
}
