import { z } from 'zod';
import { gapSchema } from '../domain/verdict.ts';
import { oneTimeToken } from './auth.ts';
import { coverage, grade, score } from './dashboard.ts';
import {
  count,
  delivery,
  done,
  download,
  email,
  id,
  platformCode,
  priority,
  requiredText,
  ruleCode,
  time,
  uploadedContent,
} from './fields.ts';
import { priorityCounts } from './opportunities.ts';
import { defineRoute } from './route.ts';
import { ruleSetting } from './rule-settings.ts';

export const LARGEST_DOCUMENT_MB = 20;
export const MOST_DOCUMENTS = 50;
export const DOCUMENT_FORMATS = ['pdf', 'docx', 'xlsx', 'png', 'jpeg', 'csv', 'txt'] as const;
export const LONGEST_COMMENT = 2000;

/** Names a report: its company's id. By default it is that of the request's company. */
export const whichReport = z.object({ id: id.optional() });
export const byReaders = { access: ['ADMIN', 'TRUST_MANAGE'] } as const;

const findingCounts = z.object({ failing: count, passing: count, exempted: count, unknown: count });

const reportRule = z.object({
  rule_code: z.string(),
  rule_display_name: z.string(),
  description: z.string(),
  rule_priority_id: priority,
  platform: platformCode,
  benchmarks: z.array(z.string()),
  isSelfReported: z.boolean().describe('It rests on an answer to a checklist, not on a read.'),
  counts: findingCounts.describe('Of every account together.'),
  openSince: time.nullable(),
  assets: z.array(z.string()).describe('Up to 20 that fail. Empty where names are hidden.'),
  causes: z.array(gapSchema.shape.cause).describe('Why some of it could not be checked.'),
  accepted: z
    .array(
      z.object({
        reason: z.string(),
        by: z.string(),
        created_at: time,
        expires_at: time.nullable(),
        count,
        assets: z.array(z.string()).describe('Up to 20. Empty where names are hidden.'),
      }),
    )
    .describe('Its exemptions, those with one reason, author and end together.'),
});

export type ReportRule = z.infer<typeof reportRule>;

const trustDocument = z.object({
  id,
  name: z.string(),
  bytes: count,
  uploadedBy: z.string(),
  uploadedAt: time,
});

export type TrustDocument = z.infer<typeof trustDocument>;

export const trustReport = z.object({
  companyId: id,
  companyName: z.string(),
  companyLogo: id.nullable().describe('An image id.'),
  ownerEmail: z.string().nullable().describe('Of its longest-standing admin.'),
  isSample: z.boolean(),
  showsAssetNames: z.boolean(),
  grade,
  score,
  coverage,
  measuredAt: time.nullable().describe('The oldest of the last scans of the connections.'),
  open: priorityCounts.describe('Non-compliant rules, each counted once.'),
  trend: z.array(z.object({ date: z.iso.date(), score })).describe('The last 30 UTC days.'),
  userAssetsCount: count.describe('People with an account on a connected platform.'),
  nonCompliant: z.array(reportRule).describe('Something fails and is not exempted.'),
  compliant: z.array(reportRule).describe('Everything was read, and passes.'),
  exemptions: z.array(reportRule).describe('Something is exempted, whatever the rest does.'),
  notChecked: z.array(reportRule).describe('Something was not read, whatever the rest does.'),
  fixed: z
    .array(
      reportRule.pick({ rule_code: true, rule_display_name: true }).extend({ count, at: time }),
    )
    .describe('Findings that went from fail to pass in the last 30 days, and still pass.'),
  changedRules: z.array(ruleSetting).describe('Switched off, or given another priority.'),
  categoriesWithCount: z.array(
    z.object({ name: z.string(), nonCompliant: count, compliant: count, total: count }),
  ),
  connection: z.array(
    z.object({
      platform: platformCode,
      name: z.string().describe('Only a number where names are hidden.'),
      checkedAt: time.nullable(),
      isRead: z.boolean().describe('False if it was never read, or its last scan failed.'),
      isSelfReported: z.boolean(),
    }),
  ),
  documents: z.array(trustDocument),
});

export type TrustReport = z.infer<typeof trustReport>;

export const getTrustReport = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport',
  summary: "The company's trust report, or one shared with the user. Its owner sees who looked",
  ...byReaders,
  input: whichReport,
  output: z.object({ data: trustReport }),
});

export const updateTrustReport = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport',
  summary: 'Choose whether the report names assets and accounts. At first it does not',
  access: ['ADMIN'],
  input: z.object({ showsAssetNames: z.boolean() }),
  output: done,
});

const party = z.object({
  email: z.string(),
  name: z.string().nullable(),
  companyName: z.string().nullable(),
});

export const getTrustAccess = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport/access',
  summary: 'Whom the report is shared with, who asks for it, and who looked',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    shares: z.array(
      party.extend({
        grantedAt: time,
        status: z
          .enum(['active', 'waiting', 'ended'])
          .describe('`waiting` for its link to be opened; `ended` once it grants nothing.'),
      }),
    ),
    requests: z.array(party.extend({ requestedAt: time, isEmailProven: z.boolean() })),
    views: z
      .array(party.extend({ what: z.string(), at: time }))
      .describe('The latest 200, with one for each person, thing and UTC day.'),
  }),
});

export const shareTrustReport = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/share',
  summary: "Share the report with another company's admin. Else INVALID_USER or REGULAR_USER",
  access: ['ADMIN'],
  notInSample: true,
  needsSubscription: true,
  throttled: true,
  input: z.object({ email }),
  output: z.object({
    status: z
      .enum(['active', 'waiting'])
      .describe('`waiting` if nothing shows yet that the account belongs to that address.'),
    link: z.string().nullable().describe('To pass on, if it is waiting and no mail went out.'),
    mail: delivery,
  }),
});

export const claimTrustReport = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/share/claim',
  summary: 'Open a share with the token from its link, as the account that it was made for',
  access: ['ADMIN'],
  ownCompanyOnly: true,
  notInSample: true,
  throttled: true,
  input: z.object({ token: oneTimeToken }),
  output: z.object({ reportId: id }),
});

export const revokeTrustShare = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/share/revoke',
  summary: "End someone's access to the report",
  access: ['ADMIN'],
  input: z.object({ email }),
  output: done,
});

export const requestTrustReport = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/request',
  summary: 'Ask another company for its report, by the email of one of its admins',
  access: ['ADMIN'],
  ownCompanyOnly: true,
  notInSample: true,
  needsSubscription: true,
  throttled: true,
  input: z.object({ email }),
  output: done,
});

export const answerTrustRequest = defineRoute({
  method: 'PUT',
  path: '/api/v1/trustReport/request',
  summary: 'Allow or reject a request, by the email of whoever asked',
  access: ['ADMIN'],
  input: z.object({ email, isGranted: z.boolean() }),
  output: done,
});

export const listSharedReports = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport/shared',
  summary: "Other companies' reports that the user may read, and their own requests",
  access: ['ADMIN'],
  ownCompanyOnly: true,
  input: z.object({}),
  output: z.object({
    data: z.array(
      trustReport
        .pick({
          companyId: true,
          companyName: true,
          companyLogo: true,
          grade: true,
          score: true,
          measuredAt: true,
        })
        .extend({ grantedAt: time }),
    ),
    requests: z.array(z.object({ email: z.string(), requestedAt: time, isRejected: z.boolean() })),
  }),
});

export const trustComment = z.object({
  id,
  rule_code: z.string(),
  readerId: id.nullable().describe('Whose thread it is in. Null is a note to every reader.'),
  author: z.string(),
  authorCompany: z.string(),
  isFromOwner: z.boolean(),
  text: z.string(),
  created_at: time,
});

export type TrustComment = z.infer<typeof trustComment>;

export const listTrustComments = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport/comments',
  summary: "Comments, oldest first. A reader gets their own threads and the owner's notes",
  ...byReaders,
  input: whichReport,
  output: z.object({ data: z.array(trustComment) }),
});

export const addTrustComment = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/comments',
  summary: 'Comment on a rule of a report',
  ...byReaders,
  input: whichReport.extend({
    ruleCode,
    text: requiredText('Comment is required!', LONGEST_COMMENT),
    readerId: id.optional().describe('The owner names whom it answers, or else writes to all.'),
  }),
  output: trustComment,
});

export const deleteTrustComment = defineRoute({
  method: 'DELETE',
  path: '/api/v1/trustReport/comments/:commentId',
  summary: "Delete a comment on the company's own report",
  access: ['ADMIN'],
  input: z.object({ commentId: id }),
  output: done,
});

export const uploadTrustDocument = defineRoute({
  method: 'POST',
  path: '/api/v1/trustReport/documents',
  summary: `Add a document, one of at most ${MOST_DOCUMENTS}: ${DOCUMENT_FORMATS.join(', ')}`,
  access: ['ADMIN'],
  needsSubscription: true,
  kind: 'upload',
  mostMegabytes: LARGEST_DOCUMENT_MB,
  input: z.object({ name: requiredText('The file needs a name.', 255), content: uploadedContent }),
  output: trustDocument,
});

export const getTrustDocument = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport/documents/:documentId',
  summary: "Download one of a report's documents",
  ...byReaders,
  kind: 'file',
  input: whichReport.extend({ documentId: id }),
  output: download,
});

export const deleteTrustDocument = defineRoute({
  method: 'DELETE',
  path: '/api/v1/trustReport/documents/:documentId',
  summary: 'Delete a document',
  access: ['ADMIN'],
  input: z.object({ documentId: id }),
  output: done,
});
