import { DAY, dayOf } from '../../../../../shared/domain/time.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const acmExpiry = defineRule({
  code: 'aws-acm-expiry',
  priority: 2,
  title: 'Renew certificates that are about to expire',
  description: 'Checks that no certificate in use has expired or will expire within 30 days.',
  why: 'When it expires, browsers and API clients refuse the site, and people learn to click past warnings.',
  steps: [
    'In Certificate Manager, choose the certificate and look at its type and renewal status.',
    'If Amazon issued it, restore the DNS validation record or answer the validation email, and it renews itself.',
    'If it was imported, get a new one from its issuer and choose Reimport.',
  ],
  guide:
    'Reimporting keeps the ARN, so load balancers and distributions pick up the new certificate by themselves.',
  link: 'https://docs.aws.amazon.com/acm/latest/userguide/managed-renewal.html',
  benchmarks: [],
  asset: 'certificate',
  needs: ['certificateDetails'],
  judge: ({ certificateDetails: { expiresAt, isInUse } }, { now }) => {
    if (!isInUse || expiresAt === null) return null;
    const end = Date.parse(expiresAt);
    if (end <= now) return fail(`It is in use, and expired on ${dayOf(end)}.`);
    return end - now <= 30 * DAY
      ? fail(`It is in use, and expires on ${dayOf(end)}.`)
      : pass(`It is valid until ${dayOf(end)}.`);
  },
  fix: ({ region, resource, facts }) => ({
    cli: facts.certificateDetails?.isIssuedByAmazon
      ? script(
          '# Shows the validation records that must exist for it to renew:',
          shell`aws acm describe-certificate --region ${region} --certificate-arn ${resource} --query Certificate.DomainValidationOptions`,
        )
      : shell`aws acm import-certificate --region ${region} --certificate-arn ${resource} --certificate fileb://certificate.pem --private-key fileb://key.pem --certificate-chain fileb://chain.pem`,
  }),
});
