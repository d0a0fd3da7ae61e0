import { z } from 'zod';
import { webhook } from '../../shared/contract/webhooks.ts';
import { jsonColumn } from '../db/json-column.ts';

export const eventsColumn = jsonColumn(webhook.shape.events);

/** What is inside a webhook's sealed `secret`. */
export const targetColumn = jsonColumn(z.object({ url: z.string(), signingSecret: z.string() }));
