import {
  askAssistant,
  streamAssistant,
  type ChatEvent,
  type Question,
} from '../../shared/contract/assistant.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { AppError } from '../app-error.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { findModel, modelChoiceHandlers } from './model-choice.ts';
import { readerOf } from './reader.ts';
import { answerFromData } from './without-model.ts';

const MOST_AT_ONCE = 4;

/** By user. */
const waiting = new Map<string, number>();

async function* answer(question: Question, context: CompanyContext): AsyncGenerator<ChatEvent> {
  const chosen = await findModel(context);
  if (!chosen) {
    yield { type: 'text', text: await answerFromData(question, readerOf(context)) };
    yield { type: 'end', model: null, links: [] };
    return;
  }
  const { id } = context.user;
  const others = waiting.get(id) ?? 0;
  if (others >= MOST_AT_ONCE) {
    throw new AppError('RATE_LIMITED', `${MOST_AT_ONCE} of your questions are being answered.`, {
      cure: 'Wait for one of them.',
    });
  }
  waiting.set(id, others + 1);
  try {
    const { answerWithModel } = await import('./with-model.ts');
    yield* answerWithModel(question, chosen, context);
  } finally {
    const left = (waiting.get(id) ?? 1) - 1;
    if (left > 0) waiting.set(id, left);
    else waiting.delete(id);
  }
}

const stream = handle(streamAssistant, async (question, context) => answer(question, context));

const whole = handle(askAssistant, async (question, context) => {
  const reply: RouteOutput<typeof askAssistant> = { message: '', model: null, links: [] };
  for await (const event of answer(question, context)) {
    if (event.type === 'text') reply.message += event.text;
    if (event.type === 'end') Object.assign(reply, { model: event.model, links: event.links });
  }
  return reply;
});

export const assistantHandlers = [whole, stream, ...modelChoiceHandlers];
