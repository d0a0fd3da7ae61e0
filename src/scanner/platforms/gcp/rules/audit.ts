import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { cis, defineRule, docs } from '../define.ts';
import { mergeAudit } from '../policy.ts';

const DATA_LOGS = ['DATA_READ', 'DATA_WRITE'];

export const AUDIT_RULES = [
  defineRule({
    code: 'gcp-audit-logs',
    priority: 2,
    title: 'Log who reads and writes data',
    description:
      'Checks that Data Read and Data Write audit logs are on for all services, with nobody exempted.',
    why: 'They are off by default, and without them you cannot tell what an intruder took.',
    steps: [
      'In IAM & Admin, open Audit Logs, and choose Set default configuration.',
      'Select Admin Read, Data Read and Data Write, remove any exempted principals, and save.',
    ],
    guide:
      'These logs can be large, and are charged. An exemption that is inherited must be removed on its folder or organization.',
    link: docs('logging/docs/audit/configure-data-access'),
    benchmarks: cis('2.1'),
    asset: 'project',
    needs: ['policy'],
    optional: ['inheritedAudit'],
    judge: ({ policy, inheritedAudit }) => {
      const inherited = inheritedAudit instanceof Unread ? [] : [inheritedAudit];
      const { logTypes, exempted } = mergeAudit([policy.audit, ...inherited]);
      if (exempted.length > 0) return fail(`The audit logs leave out ${inWords(exempted)}.`);
      if (inheritedAudit instanceof Unread) return unknown(inheritedAudit);
      const missing = DATA_LOGS.filter((type) => !logTypes.includes(type));
      return missing.length > 0
        ? fail(`The logs for all services lack ${inWords(missing)}.`)
        : pass('DATA_READ and DATA_WRITE are logged for all services, with nobody exempted.');
    },
    fix: ({ account }) => {
      const auditLogConfigs = ['ADMIN_READ', ...DATA_LOGS].map((logType) => ({ logType }));
      const change =
        '.auditConfigs = [.auditConfigs[]? | select(.service != "allServices")] + [$all]';
      return {
        cli: script(
          shell`gcloud projects get-iam-policy ${account} --format json |`,
          shell`  jq --argjson all ${{ service: 'allServices', auditLogConfigs }} ${change} > policy.json &&`,
          shell`  gcloud projects set-iam-policy ${account} policy.json`,
        ),
      };
    },
  }),
];
