import { z } from 'zod';
import type { Gap } from '../../../shared/domain/verdict.ts';
import type { Failure } from '../../engine/requester.ts';
import { type ApiReply, failure } from '../../engine/token-api.ts';
import { explainGoogleError, REFUSALS } from '../google/errors.ts';
import { type Call, CALLS } from './calls.ts';

/** The `code` of the ReadError where the scanned project does not use the service. */
export const UNUSED = 'unused';

export interface Projects {
  /** The id and the number of the scanned project, once they are known. */
  scanned: readonly string[];
  /** The number of the project that holds the OAuth client, if that is known. */
  callers: string | undefined;
}

const envelope = z.object({
  error: z.object({
    message: z.string().default(''),
    details: z
      .array(z.object({ metadata: z.object({ consumer: z.string().optional() }).optional() }))
      .default([]),
  }),
});

/** The project in which an API is off. The older form of the error names it only in its message. */
function consumerOf({ body }: ApiReply): string | undefined {
  const { message = '', details = [] } = envelope.safeParse(body).data?.error ?? {};
  const named = details.find(({ metadata }) => metadata?.consumer)?.metadata?.consumer;
  return (
    named ? /^projects\/([\w.:-]+)$/.exec(named) : /in project ([\w.:-]+) /.exec(message)
  )?.[1];
}

function explainDisabled(reply: ApiReply, call: Call, projects: Projects): Failure | undefined {
  const { api, whenOff } = CALLS[call];
  const consumer = consumerOf(reply);
  if (consumer === undefined) return undefined;
  const isScanned = projects.scanned.includes(consumer);
  const mayBeCallers =
    projects.callers === undefined || projects.scanned.includes(projects.callers);
  const isUnused =
    isScanned && (whenOff === 'unused' || (whenOff === 'unused-unless-callers' && !mayBeCallers));
  const gap: Gap = {
    cause: 'disabled',
    permission: call,
    message: `The ${api} is not enabled in project ${consumer}.`,
    cure: `Enable the ${api} in project ${consumer}${isScanned ? '' : ', which holds Parapet’s OAuth client'}.`,
  };
  return failure('never', gap, isUnused ? UNUSED : undefined);
}

export function deniedGap(permission: string, where = 'the project'): Gap {
  return {
    cause: 'denied',
    permission,
    message: `Google denied ${permission}.`,
    cure: `Give the account that signed in the Viewer and Security Reviewer roles on ${where}, then scan again.`,
  };
}

export function explainFailure(
  reply: ApiReply,
  call: Call,
  projects: Projects,
): Failure | undefined {
  const failed = explainGoogleError(reply, {
    permission: call,
    api: CALLS[call].api,
    scope: 'cloud-platform',
    role: 'a Viewer of the project',
    pauseMs: 0,
  });
  if (failed?.error.gap.cause === 'disabled') {
    return explainDisabled(reply, call, projects) ?? failed;
  }
  if (failed?.error.code !== REFUSALS.role) return failed;
  const isAbove = /\.(folders|organizations)\./.test(call);
  const gap = deniedGap(call, isAbove ? 'the organization' : undefined);
  // Google also says 403 for a service perimeter or a lapsed billing account, which no role cures.
  const isOtherCause = /billing|VPC Service Controls|organization's policy|deleted|suspended/i.test(
    failed.error.message,
  );
  const cure = 'Clear the cause that Google names in the Cloud console, then scan again.';
  return failure('never', isOtherCause ? { ...failed.error.gap, cure } : gap, REFUSALS.role);
}
