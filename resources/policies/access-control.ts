import type { PolicyTemplate } from './template.ts';

export const accessControl: PolicyTemplate = {
  key: 'access-control',
  title: 'Access Control Policy',
  summary: 'How access is granted, reviewed and removed, including for admins and leavers.',
  body: `## Purpose

People at {company} get the access that their work needs, for as long as they need it, and no more. This policy covers every system that holds company information, and our premises.

## Granting access

1. The person's manager asks for the access in writing, with the reason.
2. The system's owner approves it. Nobody approves their own request.
3. Access is given through a role or group where the system allows it.
4. The request and the approval are kept for at least a year.

Every account belongs to one named person. Systems use single sign-on where they support it. A shared account needs a recorded exception, and its password is kept in the password manager.

## Administrators

- Admin rights are limited to the few people who need them. Each critical system has at least two.
- Admin work is done from a separate account, or with rights that are raised for a limited time.
- Root and emergency accounts are not used for daily work. Their credentials are locked away, and each use is reviewed.
- Admin actions are logged, and the logs are kept for at least a year.

## Service accounts and keys

Each service account has a named owner, one purpose and the fewest rights that work. Short-lived credentials are preferred to stored keys.

## Guests and contractors

Outside access needs a sponsor within {company} and an end date at most six months away. The sponsor may renew it.

## Changes and removal

| Event | What happens | Deadline |
| --- | --- | --- |
| Someone changes role | Access that the new role does not need is removed | 5 working days |
| Someone leaves | Accounts are disabled, sessions ended and keys revoked | Their last day |
| Someone is dismissed | The same | Before or as they are told |
| An account is unused | It is disabled | After 90 days |
| An account may be stolen | It is blocked and its credentials are replaced | At once |

## Reviews

System owners review admin and guest access every quarter, and all other access every six months. They record the date, what they checked and what they removed.

## Premises

Keys and badges are personal, recorded, and returned on leaving. Visitors are accompanied. Network equipment and confidential papers are kept locked.

## Exceptions

The security lead may approve an exception in writing, with a reason and an end date.`,
};
