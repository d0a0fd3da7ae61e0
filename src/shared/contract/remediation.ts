import { z } from 'zod';
import { count, done, email, externalId, id, requiredText, ruleCode, text } from './fields.ts';
import { defineRoute } from './route.ts';

const fixSnippet = z.object({
  tool: z.enum(['cli', 'terraform', 'nginx', 'apache', 'caddy']),
  code: z.string(),
});

export type FixSnippet = z.infer<typeof fixSnippet>;

const votes = z.object({
  liked: z.boolean(),
  disliked: z.boolean(),
  like_count: count,
  dislike_count: count,
});

export type Votes = z.infer<typeof votes>;

export const getRemediation = defineRoute({
  method: 'GET',
  path: '/api/v3/remediation',
  summary: 'How to fix a rule, with commands filled in for the failing assets of an account',
  access: ['ADMIN'],
  input: z.object({ ruleCode, integrationId: id.optional(), externalId: externalId.optional() }),
  output: z.object({
    remediation: votes.extend({
      id: z.string(),
      instruction: z.object({ steps: z.array(z.string()), link: z.url() }),
    }),
    guide: z.string().describe('What to know before making the change.'),
    fixes: z
      .array(
        z.object({
          externalId: z.string(),
          name: z.string(),
          region: z.string().nullable(),
          evidence: z.string(),
          snippets: z.array(fixSnippet),
        }),
      )
      .describe('For the named asset, or else the first 100 failing ones.'),
  }),
});

export const voteOnRemediation = defineRoute({
  method: 'PUT',
  path: '/api/v1/remediation/:remediationId/:url',
  summary: 'Toggle a like or a dislike; one replaces the other',
  access: ['ADMIN'],
  input: z.object({ remediationId: ruleCode, url: z.enum(['like', 'dislike']) }),
  output: votes,
});

export const reportIssue = defineRoute({
  method: 'POST',
  path: '/api/v1/feedback',
  summary: "Report a problem with a rule's fix steps",
  access: ['ADMIN'],
  input: z.object({
    ruleCode,
    name: text(160).optional(),
    email: z.union([z.literal(''), email], 'Please enter a correct email.').optional(),
    feedback: requiredText('Report Issue is required!', 5000),
  }),
  output: done,
});
