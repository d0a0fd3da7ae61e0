import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import { sortBy } from '../../../engine/order.ts';
import { type AssetRef, ReadError } from '../../../engine/read.ts';
import type { ReplyOf } from '../calls.ts';
import { type AwsReads, by, detail } from '../define.ts';
import type { AccessKey, CredentialReport, UserCredentials } from '../facts.ts';
import { nullOn, required } from '../failures.ts';
import { AwsSession } from '../session.ts';
import { moment, parseCredentialReport } from './credential-report.ts';

/** A small account's report is ready almost at once; a large one's can take a minute. */
const REPORT_WAITS_MS = [0, 100, 500, 1000, 2000, 2000, ...Array.from({ length: 22 }, () => 5000)];
const REPORT_NOT_READY = [
  'CredentialReportNotPresentException',
  'CredentialReportExpiredException',
  'CredentialReportNotReadyException',
];

async function fetchReport(aws: AwsSession): Promise<CredentialReport> {
  for (const wait of REPORT_WAITS_MS) {
    await sleep(wait, undefined, { signal: aws.signal });
    const state = required(await aws.global('iam:GenerateCredentialReport', {}), 'State');
    if (state !== 'COMPLETE') continue;
    const reply = await aws
      .global('iam:GetCredentialReport', {})
      .catch(nullOn(...REPORT_NOT_READY));
    if (!reply) continue;
    const csv = Buffer.from(required(reply, 'Content')).toString();
    return parseCredentialReport(csv, required(reply, 'GeneratedTime').getTime());
  }
  throw new ReadError({
    cause: 'unexpected',
    permission: 'iam:GenerateCredentialReport',
    message:
      'AWS did not finish the credential report (iam:GenerateCredentialReport) in two minutes.',
    cure: 'Scan again in a few minutes.',
  });
}

function dayOrNull(date: Date | undefined): string | null {
  return date ? dayOf(date.getTime()) : null;
}

async function liveKeys(aws: AwsSession, UserName: string): Promise<AccessKey[]> {
  const listed = await aws.list(
    'iam:ListAccessKeys',
    aws.identity.home,
    { UserName },
    'AccessKeyMetadata',
  );
  const keys = listed
    .filter((key) => required(key, 'Status') === 'Active')
    .map(async (key) => {
      const { AccessKeyLastUsed } = await aws.global('iam:GetAccessKeyLastUsed', {
        AccessKeyId: key.AccessKeyId,
      });
      return {
        createdAt: moment(required(key, 'CreateDate').getTime()),
        usedOn: dayOrNull(AccessKeyLastUsed?.LastUsedDate),
      };
    });
  return sortBy(await Promise.all(keys), ({ createdAt }) => createdAt);
}

export function getUser(aws: AwsSession, UserName: string): Promise<ReplyOf<'iam:GetUser'>> {
  return aws.once(`user ${UserName}`, () => aws.global('iam:GetUser', { UserName }));
}

async function liveCredentials(
  aws: AwsSession,
  { name: UserName }: AssetRef,
): Promise<UserCredentials> {
  const [user, login, devices, keys] = await Promise.all([
    getUser(aws, UserName),
    aws.global('iam:GetLoginProfile', { UserName }).catch(nullOn('NoSuchEntityException')),
    aws.list('iam:ListMFADevices', aws.identity.home, { UserName }, 'MFADevices'),
    liveKeys(aws, UserName),
  ]);
  return {
    password: login && {
      setAt: moment(required(required(login, 'LoginProfile'), 'CreateDate').getTime()),
      usedOn: dayOrNull(required(user, 'User').PasswordLastUsed),
    },
    hasMfa: devices.length > 0,
    keys,
  };
}

export const credentialReads: AwsReads<'credentialReport' | 'rootUse' | 'credentials'> = {
  credentialReport: detail<CredentialReport>({
    ...by('iam:GetCredentialReport'),
    on: 'account',
    isTransient: true,
    report: {
      label: 'IAM credential report',
      // AWS serves no report older than four hours. Emulators give a fresh one a fixed date, and
      // believing that would let one Verify fix outrank every later scan.
      madeAt: ({ generatedAt }) => (Date.now() - generatedAt < DAY ? generatedAt : undefined),
    },
    read: fetchReport,
  }),

  // No live call tells anyone but root when root last signed in, so this has no other form.
  rootUse: detail({
    ...by('iam:GetCredentialReport'),
    on: 'account',
    needs: ['credentialReport'],
    read: (_aws, _root, { credentialReport }) => {
      if (credentialReport.root) return credentialReport.root;
      throw new ReadError({
        cause: 'unexpected',
        permission: 'iam:GetCredentialReport',
        message: 'The credential report (iam:GetCredentialReport) has no row for the root user.',
        cure: 'Look for events by the root user in the CloudTrail event history.',
      });
    },
  }),

  credentials: detail({
    ...by('iam:GetCredentialReport'),
    on: 'iam-user',
    needs: ['credentialReport'],
    goneOn: ['NoSuchEntityException'],
    read: (aws, user, { credentialReport }) => {
      // The report can be older than the user, or describe an earlier user of the same name.
      const row = credentialReport.users.get(user.name);
      const isSameUser = row && Math.abs(row.createdAt - (user.createdAt ?? row.createdAt)) < 2000;
      return isSameUser ? row.credentials : liveCredentials(aws, user);
    },
    one: liveCredentials,
  }),
};
