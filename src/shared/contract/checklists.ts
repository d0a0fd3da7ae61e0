import { z } from 'zod';
import { ANSWERS, CHECKLIST_PLATFORMS, websiteOf } from '../domain/checklist.ts';
import { count, download, id, priority, requiredText, ruleCode, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

export const LONGEST_NOTE = 4000;
export const LONGEST_EVIDENCE = 2000;
export const LARGEST_ATTACHMENT_MB = 2;

const checklistPlatform = z.enum(CHECKLIST_PLATFORMS);
const answer = z.enum(ANSWERS).nullable();

export const checklistTemplate = z.object({
  checklistPlatform,
  name: z.string(),
  summary: z.string(),
  itemCount: count,
});

export type ChecklistTemplate = z.infer<typeof checklistTemplate>;

const checklistItem = z.object({
  ruleCode: z.string(),
  priority,
  question: z.string().describe('The safe answer is yes.'),
  why: z.string(),
  where: z.string(),
  answer,
  answeredBy: z.string().nullable(),
  answeredAt: time.nullable().describe('Any answer but "no" lapses 365 days later.'),
  note: z.string(),
  evidence: z.string().describe('Text, or a link.'),
  attachment: z.object({ name: z.string(), bytes: count }).nullable(),
});

export type ChecklistItem = z.infer<typeof checklistItem>;

export const checklist = z.object({
  integrationId: id,
  checklistPlatform,
  accountId: z.string().describe('The account name.'),
  platformName: z.string(),
  platformUrl: z.string().nullable().describe('Always http or https.'),
  progress: z.object({ yes: count, no: count, notApplicable: count, unanswered: count }),
  items: z.array(checklistItem),
});

export type Checklist = z.infer<typeof checklist>;

export const namedAccount = z.object({ accountId: requiredText('Account Name is required!', 80) });

/** The generic checklist must also be told what it is about. */
export const namedPlatform = namedAccount.extend({
  platformName: requiredText('Platform name is required!', 80),
  platformUrl: requiredText('Platform website is required!', 2048).refine(
    (typed) => websiteOf(typed) !== undefined,
    'Please enter a valid website URL.',
  ),
});

export const listChecklists = defineRoute({
  method: 'GET',
  path: '/api/v1/company/checklist/templates',
  summary: 'The checklist templates, and the checklists that the company has launched',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z.array(checklistTemplate),
    launched: z.array(checklist.omit({ items: true })),
  }),
});

export const getChecklist = defineRoute({
  method: 'GET',
  path: '/api/v1/company/checklist/templates/:platform/:integrationId',
  summary: "A launched checklist's items and answers",
  access: ['ADMIN'],
  input: z.object({ platform: checklistPlatform, integrationId: id }),
  output: z.object({ data: checklist }),
});

export const launchChecklist = defineRoute({
  method: 'POST',
  path: '/api/v1/company/checklist/integration',
  summary: 'Launch a checklist. Disconnecting its integration deletes it',
  access: ['ADMIN'],
  needsSubscription: true,
  input: namedAccount.extend({
    checklistPlatform,
    platformName: z.string().nullish().describe('Required for GENERIC, and otherwise ignored.'),
    platformUrl: z.string().nullish().describe('Required for GENERIC, and otherwise ignored.'),
  }),
  output: z.object({ data: z.object({ integrationId: id }) }),
});

const ITEM_PATH = '/api/v1/company/checklist/integration/:integrationId/items/:ruleCode';
const oneItem = z.object({ integrationId: id, ruleCode });

export const answerChecklistItem = defineRoute({
  method: 'PUT',
  path: ITEM_PATH,
  summary: "Change an item's answer, note or evidence; what is left out stays as it is",
  access: ['ADMIN'],
  needsSubscription: true,
  input: oneItem.extend({
    answer: answer.optional().describe('Null withdraws it. The same answer again renews it.'),
    note: text(LONGEST_NOTE).optional(),
    evidence: text(LONGEST_EVIDENCE).optional(),
  }),
  output: checklistItem,
});

export const setChecklistAttachment = defineRoute({
  method: 'PUT',
  path: `${ITEM_PATH}/attachment`,
  summary: "Set or remove an item's one attachment",
  access: ['ADMIN'],
  needsSubscription: true,
  input: oneItem.extend({
    file: z
      .object({
        name: requiredText('The file needs a name.', 255),
        content: z.base64('Send the file in base64.'),
      })
      .nullable()
      .describe(`A PNG, JPEG or PDF of at most ${LARGEST_ATTACHMENT_MB} MB; null removes it.`),
  }),
  output: checklistItem,
});

export const getChecklistAttachment = defineRoute({
  method: 'GET',
  path: `${ITEM_PATH}/attachment`,
  summary: "Download an item's attachment",
  access: ['ADMIN'],
  kind: 'file',
  input: oneItem,
  output: download,
});
