import { z } from 'zod';

export const VERDICTS = ['pass', 'fail', 'unknown'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Why something could not be read, and how to make it readable. */
export const gapSchema = z.object({
  cause: z.enum([
    'denied',
    'expired',
    'throttled',
    'unreachable',
    'unlicensed',
    'disabled',
    'unanswered',
    'unexpected',
  ]),
  permission: z.string().describe('The call that failed, such as s3:GetBucketAcl.'),
  message: z.string(),
  cure: z.string(),
});

export type Gap = z.infer<typeof gapSchema>;

export const GAP_LABELS: Record<Gap['cause'], string> = {
  denied: 'Access denied',
  expired: 'Credentials expired',
  throttled: 'Throttled',
  unreachable: 'Unreachable',
  unlicensed: 'Not licensed',
  disabled: 'Turned off',
  unanswered: 'Not answered',
  unexpected: 'Unexpected answer',
};

/** What makes a failure worse than its priority alone says, least serious first. */
export const EXPOSURES = ['none', 'privileged', 'public'] as const;

export type Exposure = (typeof EXPOSURES)[number];
