import { z } from 'zod';
import { count, done, id, requiredText, time } from './fields.ts';
import { defineRoute } from './route.ts';

export const WEBHOOK_EVENTS = [
  'findings.urgent',
  'findings.fixed',
  'ransomware.alert',
  'connection.broken',
  'scan.finished',
] as const;

export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

export const TEST_EVENT = 'webhook.test';

export const EVENT_LABELS: Record<WebhookEvent | typeof TEST_EVENT, string> = {
  'findings.urgent': 'New findings to fix immediately',
  'findings.fixed': 'Findings fixed',
  'ransomware.alert': 'Ransomware alert',
  'connection.broken': 'Connection broken',
  'scan.finished': 'Scan finished',
  [TEST_EVENT]: 'Test',
};

export const MOST_WEBHOOKS = 10;
export const DELIVERIES_SHOWN = 50;

const deliveryStatus = z.enum(['pending', 'delivered', 'failed']);

export const webhookDelivery = z.object({
  deliveryId: id.describe('Sent as webhook-id, the same on every attempt.'),
  event: z.enum([...WEBHOOK_EVENTS, TEST_EVENT]),
  status: deliveryStatus,
  attempts: count,
  outcome: z.string().nullable().describe('Of the last attempt, in words.'),
  createdAt: time,
  nextAttemptAt: time.nullable(),
  body: z.string(),
});

export type WebhookDelivery = z.infer<typeof webhookDelivery>;

export const webhook = z.object({
  id,
  name: z.string(),
  origin: z.string().describe('The rest of the address may hold a token, and is never shown.'),
  events: z.array(z.enum(WEBHOOK_EVENTS)),
  provider: z
    .string()
    .nullable()
    .describe('The provider that added it. It ends with their access.'),
  last: webhookDelivery.pick({ status: true, outcome: true, createdAt: true }).nullable(),
});

export type Webhook = z.infer<typeof webhook>;

const address = requiredText('Address is required!', 2048)
  .refine(
    (typed) => /^https?:\/\//i.test(typed) && URL.canParse(typed),
    'Enter a whole address, starting with https://.',
  )
  .refine(
    (typed) => !URL.parse(typed)?.username && !URL.parse(typed)?.password,
    'Leave out the user name and password: the signature shows who is sending.',
  );

export const webhookChoices = z.object({
  name: requiredText('Name is required!', 80),
  events: z.array(z.enum(WEBHOOK_EVENTS)).min(1, 'Choose at least one event.').max(50),
});

const PATH = '/api/v1/company/webhooks';

export const listWebhooks = defineRoute({
  method: 'GET',
  path: PATH,
  summary: "The company's webhooks",
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({ data: z.array(webhook) }),
});

export const addWebhook = defineRoute({
  method: 'POST',
  path: PATH,
  summary: 'Add a webhook. Its signing secret is in this answer alone',
  access: ['ADMIN'],
  notInSample: true,
  needsSubscription: true,
  input: webhookChoices.extend({ url: address }),
  output: z.object({ id, secret: z.string() }),
});

export const changeWebhook = defineRoute({
  method: 'PUT',
  path: `${PATH}/:id`,
  summary: "Change a webhook's name and events",
  access: ['ADMIN'],
  input: webhookChoices.extend({ id }),
  output: done,
});

export const deleteWebhook = defineRoute({
  method: 'DELETE',
  path: `${PATH}/:id`,
  summary: 'Delete a webhook with its deliveries, sent or not',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: done,
});

export const testWebhook = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/test`,
  summary: 'Send a test event once, and wait for the answer',
  access: ['ADMIN'],
  notInSample: true,
  throttled: true,
  input: z.object({ id }),
  output: webhookDelivery,
});

export const listWebhookDeliveries = defineRoute({
  method: 'GET',
  path: `${PATH}/:id/deliveries`,
  summary: `A webhook's latest ${DELIVERIES_SHOWN} deliveries, newest first`,
  access: ['ADMIN'],
  input: z.object({ id, status: deliveryStatus.optional() }),
  output: z.object({ data: z.array(webhookDelivery) }),
});

export const resendWebhookDelivery = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/deliveries/:deliveryId/resend`,
  summary: 'Send a delivery again now, and wait for the answer',
  access: ['ADMIN'],
  notInSample: true,
  throttled: true,
  input: z.object({ id, deliveryId: id }),
  output: webhookDelivery,
});
