import { z } from 'zod';
import { excessIn } from '../domain/markdown-limits.ts';
import { count, done, download, email, id, requiredText, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

const LONGEST_POLICY = 50_000;
export const REVIEW_MONTHS = [3, 6, 12, 24] as const;

const byAdmins = { access: ['ADMIN'], anyPlan: true } as const;
const byStaff = { access: ['ADMIN', 'EMPLOYEE'], anyPlan: true } as const;

export const policyText = z.object({
  title: requiredText('Give the policy a title.', 120),
  body: requiredText('Write the policy.', LONGEST_POLICY)
    .superRefine((body, context) => {
      const excess = body.length > LONGEST_POLICY ? undefined : excessIn(body);
      if (excess) context.addIssue(excess);
    })
    .describe('Markdown. HTML stays text, and images are not loaded.'),
});

const versionNumber = z.coerce.number<number>().int().min(1).max(1_000_000);
const reviewEveryMonths = z.literal(REVIEW_MONTHS);

const policySummary = z.object({
  id,
  title: z.string(),
  templateKey: z.string().nullable(),
  status: z.enum(['DRAFT', 'PUBLISHED', 'ARCHIVED']),
  version: count.describe('The latest published one; 0 for none.'),
  hasUnpublishedChanges: z.boolean(),
  isForEveryone: z.boolean(),
  assigned: count,
  acknowledged: count.describe('Of those assigned, for the latest version.'),
  reviewEveryMonths,
  reviewAt: time.nullable(),
  isReviewDue: z.boolean().describe('From two weeks before the date.'),
});

export type PolicySummary = z.infer<typeof policySummary>;

const policyDetail = policySummary.extend({
  body: z.string().describe('The working text, which may not be published.'),
  revision: count,
  versions: z.array(
    z.object({ version: count, note: z.string(), publishedBy: z.string(), publishedAt: time }),
  ),
  people: z.array(
    z.object({
      name: z.string(),
      email: z.string(),
      isAssigned: z.boolean(),
      acknowledged: z.object({ version: count, at: time }).nullable().describe('Their latest.'),
    }),
  ),
});

export type PolicyDetail = z.infer<typeof policyDetail>;

const myPolicy = z.object({
  id,
  title: z.string(),
  version: count,
  publishedAt: time,
  acknowledgedAt: time.nullable().describe('Of this version.'),
});

export type MyPolicy = z.infer<typeof myPolicy>;

const PATH = '/api/v1/company-policies';
const one = z.object({ id });

export const listPolicyTemplates = defineRoute({
  method: 'GET',
  path: '/api/v1/policy-templates',
  summary: "The policy templates, with the company's name filled in",
  ...byAdmins,
  input: z.object({}),
  output: z.object({
    data: z.array(z.object({ key: id, title: z.string(), summary: z.string(), body: z.string() })),
  }),
});

export const listPolicies = defineRoute({
  method: 'GET',
  path: PATH,
  summary: "The company's policies",
  ...byAdmins,
  input: z.object({}),
  output: z.object({ data: z.array(policySummary) }),
});

export const createPolicy = defineRoute({
  method: 'POST',
  path: PATH,
  summary: 'Start a draft',
  ...byAdmins,
  needsSubscription: true,
  input: policyText.extend({ templateKey: id.optional() }),
  output: one,
});

export const getPolicy = defineRoute({
  method: 'GET',
  path: `${PATH}/:id`,
  summary: "A policy's working text, versions and readers",
  ...byAdmins,
  input: one,
  output: policyDetail,
});

const revision = count.describe('As last read. CONFLICT if the text was saved since.');

export const savePolicyDraft = defineRoute({
  method: 'PUT',
  path: `${PATH}/:id`,
  summary: 'Save the working text. Readers keep seeing the published version',
  ...byAdmins,
  input: policyText.extend({ id, revision }),
  output: z.object({ revision: count }),
});

export const publishPolicy = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/publish`,
  summary: 'Publish the working text as the next version, which its readers must acknowledge',
  ...byAdmins,
  needsSubscription: true,
  input: one.extend({ revision, note: text(500).default('') }),
  output: z.object({ version: count }),
});

export const assignPolicy = defineRoute({
  method: 'PUT',
  path: `${PATH}/:id/audience`,
  summary: 'Say who must acknowledge it: these members, or everyone, future members included',
  ...byAdmins,
  input: one.extend({ isForEveryone: z.boolean(), emails: z.array(email).max(5000).default([]) }),
  output: done,
});

export const remindOfPolicy = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/remind`,
  summary: 'Remind those who have not acknowledged it. Each at most once an hour',
  ...byAdmins,
  needsSubscription: true,
  input: one,
  output: z.object({ reminded: count }),
});

export const reviewPolicy = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/review`,
  summary: 'Record a review that changed nothing, and set when the next is due',
  ...byAdmins,
  input: one.extend({ reviewEveryMonths }),
  output: done,
});

export const archivePolicy = defineRoute({
  method: 'PUT',
  path: `${PATH}/:id/archived`,
  summary: 'Withdraw a policy from its readers, or restore it. Its records are kept',
  ...byAdmins,
  input: one.extend({ isArchived: z.boolean() }),
  output: done,
});

export const deletePolicy = defineRoute({
  method: 'DELETE',
  path: `${PATH}/:id`,
  summary: 'Delete a draft that was never published',
  ...byAdmins,
  input: one,
  output: done,
});

export const listMyPolicies = defineRoute({
  method: 'GET',
  path: '/api/v1/my-policies',
  summary: 'The published policies that are assigned to the caller',
  ...byStaff,
  input: z.object({}),
  output: z.object({ data: z.array(myPolicy) }),
});

const oneVersion = one.extend({ version: versionNumber });

export const getPolicyVersion = defineRoute({
  method: 'GET',
  path: `${PATH}/:id/versions/:version`,
  summary: 'A published version. Employees reach only policies that are assigned to them',
  ...byStaff,
  input: oneVersion,
  output: policyText.extend({ note: z.string(), publishedBy: z.string(), publishedAt: time }),
});

export const getPolicyPdf = defineRoute({
  method: 'GET',
  path: `${PATH}/:id/versions/:version/pdf`,
  summary: 'A published version as a PDF',
  ...byStaff,
  kind: 'file',
  input: oneVersion,
  output: download,
});

export const acknowledgePolicy = defineRoute({
  method: 'POST',
  path: `${PATH}/:id/versions/:version/acknowledge`,
  summary: 'Confirm having read this version. CONFLICT if a newer one is out',
  ...byStaff,
  ownCompanyOnly: true,
  input: oneVersion,
  output: done,
});

export const exportAcknowledgements = defineRoute({
  method: 'GET',
  path: '/api/v1/policy-acknowledgements/csv',
  summary: 'Every acknowledgement of every version, and those still owed',
  ...byAdmins,
  kind: 'file',
  input: z.object({}),
  output: download,
});
