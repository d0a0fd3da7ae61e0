import { z } from 'zod';
import { done, requiredText, text } from './fields.ts';
import { defineRoute } from './route.ts';

export const MODEL_PROVIDERS = ['anthropic', 'openai', 'compatible'] as const;

export type ModelProvider = (typeof MODEL_PROVIDERS)[number];

export const USUAL_BASE_URLS: Record<ModelProvider, string> = {
  anthropic: 'https://api.anthropic.com/v1',
  openai: 'https://api.openai.com/v1',
  compatible: 'http://localhost:11434/v1',
};

export const LONGEST_QUESTION = 4000;
export const LONGEST_ANSWER = 20_000;
export const MOST_MESSAGES = 40;

const chatSubject = z.object({
  kind: z.enum(['opportunity', 'person', 'alert']),
  id: text(200).min(1),
});

export type ChatSubject = z.infer<typeof chatSubject>;

const chat = {
  method: 'POST',
  access: ['ADMIN'],
  input: z.object({
    messages: z
      .array(
        z.object({
          role: z.enum(['user', 'assistant'], 'A message is from the user or the assistant.'),
          content: requiredText('A message cannot be empty.', LONGEST_ANSWER),
        }),
      )
      .max(MOST_MESSAGES, `Send at most the last ${MOST_MESSAGES} messages.`)
      .refine((all) => all.at(-1)?.role === 'user', "The last message must be the user's."),
    about: chatSubject.optional().describe('What "this" refers to.'),
  }),
} as const;

export type Question = z.infer<typeof chat.input>;

const ending = {
  model: z.string().nullable().describe('Null when the answer was put together without one.'),
  links: z
    .array(z.object({ title: z.string(), link: z.string() }))
    .describe('The screens of what the answer names and does not itself link.'),
};

const chatEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('reading'), what: z.string() }),
  z.object({ type: z.literal('end'), ...ending }),
]);

export type ChatEvent = z.infer<typeof chatEvent>;

export const askAssistant = defineRoute({
  ...chat,
  path: '/api/chat/gpt',
  summary: 'Ask the Virtual CSO, and wait for the whole answer',
  output: z.object({
    message: z.string().describe('Markdown. Show no HTML or image of it, and follow no link out.'),
    ...ending,
  }),
});

export const streamAssistant = defineRoute({
  ...chat,
  path: '/api/v1/assistant/chat',
  summary: 'Ask the Virtual CSO, and hear the answer as it is written',
  kind: 'stream',
  output: z.array(chatEvent),
});

const modelChoice = z.object({
  provider: z.enum(MODEL_PROVIDERS),
  model: requiredText('Model is required!', 200),
  baseUrl: text(2048)
    .refine((typed) => /^https?:\/\//i.test(typed) && URL.canParse(typed), {
      error: 'Enter an address that starts with https:// or http://.',
      abort: true,
    })
    .refine(
      (typed) => !/^[^/]*\/\/[^/]*@|[?#]/.test(typed),
      'Leave any user name, password or query out of the address.',
    ),
  waitSeconds: z.coerce
    .number<number | string>('Enter a number of seconds.')
    .int('Enter whole seconds.')
    .min(1, 'Wait at least 1 second.')
    .max(300, 'Wait at most 300 seconds.')
    .default(60),
});

export const getAssistantModel = defineRoute({
  method: 'GET',
  path: '/api/v1/assistant/model',
  summary: 'The model that answers this user in this company, if any',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z
      .object({
        provider: z.enum(MODEL_PROVIDERS),
        model: z.string(),
        baseUrl: z.string(),
        waitSeconds: z.int(),
        hasKey: z.boolean(),
        borrowedFrom: z.string().nullable().describe('The company that set it, if another did.'),
      })
      .nullable(),
  }),
});

export const setAssistantModel = defineRoute({
  method: 'PUT',
  path: '/api/v1/assistant/model',
  summary: "Choose the company's model",
  access: ['ADMIN'],
  ownCompanyOnly: true,
  notInSample: true,
  input: modelChoice.extend({
    apiKey: text(1000)
      .regex(/^[!-~]*$/, 'An API key has no spaces or accents.')
      .optional()
      .describe('Left out, the saved key is kept, unless the address changes.'),
  }),
  output: done,
});

export const removeAssistantModel = defineRoute({
  method: 'DELETE',
  path: '/api/v1/assistant/model',
  summary: "Forget the company's model and its key",
  access: ['ADMIN'],
  ownCompanyOnly: true,
  input: z.object({}),
  output: done,
});
