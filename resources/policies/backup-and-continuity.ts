import type { PolicyTemplate } from './template.ts';

export const continuity: PolicyTemplate = {
  key: 'backup-and-continuity',
  title: 'Backup and Business Continuity Policy',
  summary: 'What is backed up, how fast it must return, and how recovery is tested.',
  body: `## Purpose

{company} must be able to carry on after an outage, an attack, or the loss of an office, a supplier or a key person. People's safety always comes before systems and data.

## What must come back first

Each system's owner places it in a tier, and management approves the list once a year.

| Tier | Meaning | Back within | Most data lost |
| --- | --- | --- | --- |
| Critical | Customers are affected, or work stops | 8 hours | 4 hours |
| Important | Work is slowed | 2 days | 1 day |
| Other | It can wait | 2 weeks | 1 week |

## Backups

1. Backups run automatically, often enough to meet the system's tier.
2. Critical and Important data has three copies, of which one is in another place.
3. One copy is offline or cannot be changed, and is out of reach of everyday admin accounts.
4. Backups are encrypted, and their keys can be recovered without the system that they protect.
5. A failed backup alerts the owner, who deals with it by the next working day.
6. Online services are covered too. Syncing and a recycle bin are not backups.

Keep your own work in company storage. Files that exist only on a laptop are not backed up.

## Recovery plans

Each Critical system has a written plan, which can be reached when our systems are down. It says:

- what the system depends on, and the order in which to restore it;
- the steps, in enough detail for a colleague to follow;
- who can carry them out, naming at least two people;
- how to reach its suppliers;
- how work goes on in the meantime.

## During a disruption

1. The security lead or any member of management declares it, and names who leads.
2. The leader makes sure that everyone is safe, and tells staff where to get updates.
3. If the office cannot be used, people work remotely.
4. Systems are restored by tier. After an attack, backups are checked before they are used.
5. Affected customers are told promptly, and updated at least daily.
6. Within ten working days of the end, we review what happened and improve the plans.

## Testing

| Test | How often |
| --- | --- |
| Restore a Critical system's data and check it | Every quarter |
| Restore an Important system's data | Every year |
| Talk through a major disruption with management | Every year |

We record the date, the time taken and what went wrong. A backup that has never been restored is not counted on.

## Exceptions

Management must accept in writing any system that cannot meet its tier.`,
};
