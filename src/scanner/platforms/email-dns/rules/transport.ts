import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, rfc } from '../define.ts';

/** A wildcard stands for one whole label. */
function covers(pattern: string, host: string): boolean {
  return pattern === host || pattern === host.replace(/^[^.]+/, '*');
}

export const mtaSts = defineRule({
  code: 'dns-mta-sts',
  priority: 3,
  title: 'Require encryption for incoming mail with MTA-STS',
  description:
    'Checks that a domain which receives mail has an MTA-STS policy in enforce mode that covers its MX hosts.',
  why: 'Without it, someone on the path can strip the encryption from mail sent to you, or divert it.',
  steps: [
    'Write a policy file with version: STSv1, mode: testing, an mx: line for each MX host, and max_age: 604800.',
    'Serve it at https://mta-sts.YOUR-DOMAIN/.well-known/mta-sts.txt, with a trusted certificate.',
    'Add a TXT record named _mta-sts with v=STSv1; id=1.',
    'When mail has flowed for two weeks, set mode: enforce and change the id.',
  ],
  guide:
    'Once it is enforced, mail to a host that it does not list bounces. Update it before changing MX records.',
  link: rfc(8461),
  benchmarks: [],
  asset: 'domain',
  needs: ['mx', 'mtaSts'],
  judge: ({ mx, mtaSts: policy }) => {
    if (policy === null) return null;
    if ('problem' in policy) return fail(policy.problem, 'public');
    const left = mx.filter((host) => host && !policy.hosts.some((each) => covers(each, host)));
    const faults = [
      policy.mode === 'enforce' ? [] : `is in mode ${policy.mode}`,
      left.length === 0 ? [] : `does not cover ${inWords(left)}`,
    ].flat();
    return faults.length > 0
      ? fail(`The policy ${faults.join(', and ')}.`, 'public')
      : pass('The policy is enforced, and covers every MX host.');
  },
});

export const dnssec = defineRule({
  code: 'dns-dnssec',
  priority: 3,
  title: 'Sign the domain with DNSSEC',
  description: 'Checks that the domain’s zone has a DS record at its parent.',
  why: 'Unsigned answers can be forged, and with them your MX, SPF and DKIM records.',
  steps: [
    'At your DNS host, turn on DNSSEC for the zone.',
    'Give the DS record that it shows to your registrar, unless they are the same company.',
  ],
  guide:
    'A DS record that does not match takes the whole domain offline. Remove it before moving to another DNS host.',
  link: rfc(9364),
  benchmarks: [],
  asset: 'domain',
  needs: ['dnssec'],
  judge: ({ dnssec: { zone, hasDs } }) =>
    hasDs
      ? pass(`The zone ${zone} has a DS record at its parent.`)
      : fail(`The zone ${zone} has no DS record at its parent.`, 'public'),
});
