import { counted } from '../../../../shared/counted.ts';
import { DAY } from '../../../../shared/domain/time.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { cis, defineRule, docs, idIn } from '../define.ts';
import { judgeGrants, revoke } from './grants.ts';

const MOST_DAYS = 90;
const OPEN_KEY = 'In Security, open Key Management, and choose the key ring and the key.';

export const KMS_RULES = [
  defineRule({
    code: 'gcp-kms-public',
    priority: 1,
    title: 'Remove public access to Cloud KMS keys',
    description:
      'Checks that no key, or its key ring, grants a role to allUsers or allAuthenticatedUsers.',
    why: 'Anyone who gets hold of the encrypted data could have the key decrypt it.',
    steps: [
      OPEN_KEY,
      'Under Permissions, remove allUsers and allAuthenticatedUsers, on the key ring too.',
    ],
    guide:
      'Grant the role to the service accounts that use the key first, and rotate it afterwards.',
    link: docs('kms/docs/iam'),
    benchmarks: cis('1.9'),
    asset: 'kms-key',
    needs: [],
    optional: ['keyGrants', 'ringGrants'],
    judge: ({ keyGrants, ringGrants }) =>
      judgeGrants([keyGrants, ringGrants], 'Neither the key nor its ring is public.', 'public'),
    fix: ({ account, resource, region, facts }) => ({
      cli: script(
        ...revoke(shell`gcloud kms keys remove-iam-policy-binding ${resource}`, facts.keyGrants),
        ...revoke(
          shell`gcloud kms keyrings remove-iam-policy-binding ${idIn(resource, 'keyRings')} --project ${account} --location ${region}`,
          facts.ringGrants,
        ),
      ),
    }),
  }),
  defineRule({
    code: 'gcp-kms-rotation',
    priority: 3,
    title: 'Rotate Cloud KMS keys every 90 days',
    description: 'Checks that each symmetric key is rotated at least every 90 days.',
    why: 'Rotation limits how much data any one version of the key protects.',
    steps: [OPEN_KEY, 'Choose Edit rotation period, set 90 days or fewer, and save.'],
    guide:
      'Old versions go on decrypting, and each is charged. Imported and external keys must be rotated by hand.',
    link: docs('kms/docs/rotate-key'),
    benchmarks: cis('1.10'),
    asset: 'kms-key',
    needs: ['key'],
    judge: ({ key: { isSymmetric, isDestroyed, rotationSeconds } }) => {
      if (!isSymmetric || isDestroyed) return null;
      if (rotationSeconds === null) return fail('It is not rotated automatically.');
      const days = Math.ceil((rotationSeconds * 1000) / DAY);
      return (days > MOST_DAYS ? fail : pass)(`It is rotated every ${counted(days, 'day')}.`);
    },
    fix: ({ resource }) => ({
      cli: shell`gcloud kms keys update ${resource} --rotation-period 90d --next-rotation-time +P1D`,
    }),
  }),
];
