import type { PolicyTemplate } from './template.ts';

export const retention: PolicyTemplate = {
  key: 'data-retention',
  title: 'Data Retention and Disposal Policy',
  summary: 'How long records are kept, and how data and equipment are destroyed.',
  body: `## Purpose

{company} keeps information for as long as the business or the law needs it, and then destroys it. Old data is a risk that brings no benefit. This policy covers every copy, including paper and what suppliers hold for us.

## How long we keep things

Where a law or a contract sets another period, that period applies, and the security lead records it here.

| Record | Kept for |
| --- | --- |
| Customer data in our services | The contract, and at most 90 days more |
| Contracts | 7 years after they end |
| Accounts, tax and payroll records | 7 years after the financial year |
| Personnel files | 6 years after the person leaves |
| Unsuccessful job applications | 6 months |
| A leaver's mailbox and files | 90 days, after handing over what is needed |
| Security and access logs | 1 year |
| Incident records | 3 years after closing |
| Training records and policy acknowledgements | 3 years after the person leaves |
| Backups | 90 days |
| Exports and working copies | Until the task is done |

## Who does what

- The owner of each system sets up automatic deletion where it is offered.
- Once a year, owners delete what is past its period, and record that they did.
- Everyone clears their own downloads, exports and printouts.

## Legal holds

When a dispute, audit or investigation is under way or expected, management issues a written hold. Nothing that it covers may be changed or deleted until the hold is lifted in writing. A hold overrides every period above.

## Requests to delete

Pass any request from a customer or an individual to the security lead the same day. We confirm who is asking, delete what we are not obliged to keep, tell the suppliers concerned, and answer within the legal deadline. Deleted data leaves our backups as they expire, and is deleted again if a backup is restored.

## How we destroy things

| Medium | Method |
| --- | --- |
| Paper | Cross-cut shredding, or a locked bin for a shredding service |
| Laptops, phones and drives | A full secure erase, or destruction of the encryption key |
| Broken drives | Physical destruction, with a certificate |
| Cloud services | Deletion, including from the bin and from older versions |
| Data at a supplier | Written confirmation of deletion |

No device is sold, returned or recycled until it has been erased. We record its serial number, the method, the date and who did it.

## Exceptions

Keeping something longer needs the security lead's written approval, with a reason and a new date.`,
};
