import type { PolicyTemplate } from './template.ts';

export const incidentResponse: PolicyTemplate = {
  key: 'incident-response',
  title: 'Incident Response Policy',
  summary: 'How to report an incident, who leads, and the steps from containment to review.',
  body: `## Purpose

This policy says what {company} does when its information or systems may have been harmed. Examples are a stolen account, malware, a lost device, data sent to the wrong person, a fraudulent payment, or a breach at a supplier.

## If you notice something

1. **Tell the security lead at once.** Phone if it is happening now. If nobody answers, try their deputy and then your manager.
2. Say what happened, when, and which accounts, devices or data are involved.
3. If a computer seems infected, take it off the network and leave it switched on.
4. If money was sent, call the bank first.
5. Keep the evidence. Do not delete, wipe or investigate anything yourself.

You need no proof. Nobody is punished for reporting in good faith.

## Severity

| Level | Meaning | Response starts | Management is told |
| --- | --- | --- | --- |
| High | Confidential data exposed, ransomware, an admin account stolen, or a critical service down | Within 1 hour, at any time | At once |
| Medium | One account or device affected, with no sign of spread | Within 4 working hours | Within a day |
| Low | An attempt that failed, or a minor lapse | Within 2 working days | Quarterly |

When in doubt, choose the higher level.

## The response

The security lead, or someone that they name, leads the incident. That person may disable accounts and take systems offline without further approval.

1. **Assess.** Confirm what is affected, set the severity, and start a log with times.
2. **Contain.** Isolate devices, end sessions and replace credentials. If mail or chat may be watched, use another channel.
3. **Preserve.** Copy logs and disks before changing them, and record who handled each copy.
4. **Remove.** Find the way in, close it, and look for anything that the attacker left behind.
5. **Recover.** Restore from clean backups, and watch closely for a return.

## Telling others

For any High incident, and whenever personal data is involved, management takes legal advice on the same day about telling regulators, customers, the people affected, the insurer and the police. Some deadlines are 72 hours or less from when we become aware. The decision and its reasons are recorded.

Only the person whom management names speaks for {company}. Nobody contacts an attacker or pays a ransom without a decision by management and legal advice.

## Afterwards

Within ten working days of a High or Medium incident, those involved review its cause and the response, without blame. Each action gets an owner and a date.

## Being ready

The security lead keeps a contact list and a copy of this policy that can be reached without our systems, and runs an exercise once a year.`,
};
