import {
  askAssistant,
  streamAssistant,
  type ChatEvent,
  type Question,
} from '../../shared/contract/assistant.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { limitAtOnce } from '../at-once.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { findModel, modelChoiceHandlers } from './model-choice.ts';
import { readerOf } from './reader.ts';
import { answerFromData } from './without-model.ts';

const MOST_AT_ONCE = 4;

const enter = limitAtOnce(MOST_AT_ONCE, `${MOST_AT_ONCE} of your questions are being answered.`);

async function* answer(question: Question, context: CompanyContext): AsyncGenerator<ChatEvent> {
  const chosen = await findModel(context);
  if (!chosen) {
    yield { type: 'text', text: await answerFromData(question, readerOf(context)) };
    yield { type: 'end', model: null, links: [] };
    return;
  }
  const leave = enter(context.user.id);
  try {
    const { answerWithModel } = await import('./with-model.ts');
    yield* answerWithModel(question, chosen, context);
  } finally {
    leave();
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
