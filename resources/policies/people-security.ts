import type { PolicyTemplate } from './template.ts';

export const people: PolicyTemplate = {
  key: 'people-security',
  title: 'People Security Policy',
  summary: 'Security steps for hiring, joining, changing role and leaving.',
  body: `## Purpose

This policy sets out the security steps at each stage of working for {company}. It covers employees, contractors and interns. The person's manager sees that each step is done and recorded.

## Before someone starts

1. Confirm their identity and their right to work. For a remote hire, do so on live video.
2. Take up references. For roles with access to money, admin rights or sensitive data, make further checks that fit the role, with consent and as local law allows.
3. Have them sign terms that include confidentiality.
4. Ask for the access that the role needs, rather than a copy of a colleague's.

An agency that supplies people confirms in writing that it has done the same checks.

## Joining

| Step | Deadline |
| --- | --- |
| Receive a managed device and personal accounts | First day |
| Set up MFA and the password manager | First day |
| Learn who the security lead is, and how to report an incident | First day |
| Read and acknowledge the policies | First week |
| Start security training | First 30 days |

## While they work here

- Everyone finishes each assigned lesson by its due date, in working time, and repeats the training at least once a year.
- Admins, developers and those who handle payments get further training for their role.
- Managers follow up on overdue training and acknowledgements.
- A request to change someone's bank details is confirmed with them in person, or on a number that is already on file.

## Changing role, and long leave

The manager reports a change of role before it takes effect. Access that is no longer needed is removed within five working days. Accounts are suspended during leave of more than 90 days, unless agreed otherwise.

## Leaving

The manager tells the security lead as soon as the date is known. By the end of the last day, or as the person is told in a dismissal:

1. Disable their accounts and end their sessions, including in systems outside single sign-on.
2. Revoke their keys and tokens, and replace shared secrets that they knew.
3. Collect devices, badges and keys, and remove company data from their own devices.
4. Hand their files, systems and suppliers to a new owner.
5. Remind them in writing that confidentiality continues.

A second person checks the list within a week.

## Raising concerns

Anyone may raise a concern with their manager, the security lead or any member of management. Retaliation for doing so in good faith is forbidden.

## Breaches

Suspected breaches are looked into fairly, and the person is heard. The response reflects the intent, the harm and whether it was reported, and ranges from further training to dismissal.`,
};
