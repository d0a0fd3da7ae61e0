import type { PolicyTemplate } from './template.ts';

export const dataProtection: PolicyTemplate = {
  key: 'data-protection',
  title: 'Data Classification and Handling Policy',
  summary: 'Three classes of data, and how each is stored, shared and protected.',
  body: `## Purpose

This policy says how much care each kind of information at {company} needs. It covers information in any form, including paper and copies held by suppliers.

## The three classes

| Class | Meaning | Examples |
| --- | --- | --- |
| Public | Approved for anyone to see | The website, brochures, job adverts |
| Internal | For people who work here | Procedures, plans, most daily work |
| Confidential | Would harm someone if it got out | Customer data, personal data, finances, contracts, credentials |

Treat unlabelled information as Internal. Customer data and personal data are always Confidential. A file that mixes classes takes the highest.

## Handling

| | Internal | Confidential |
| --- | --- | --- |
| Who may see it | Staff and contractors | Only those who need it |
| Where it is kept | Company systems | Company systems approved for it, encrypted |
| Sharing outside | For a business reason | With the owner's approval, under a contract |
| Links | Limited to the company or to named people | Named people only, with an end date |
| Removable drives | Encrypted | Only by exception |
| Paper | Not left in public places | Locked away, then shredded |

Check the recipients before you send, and send only the part that is needed. Never put company information in personal accounts or unapproved tools.

## Encryption

- Data that crosses a network is encrypted, with TLS 1.2 or later or its equivalent.
- Laptops, phones, databases and backups are encrypted at rest.
- Keys are kept in a key management service, with access limited and logged.
- We use established algorithms and libraries, and never design our own.

## Personal data

1. Collect only what a stated, lawful purpose needs, and tell people about it.
2. Ask the security lead before you use it for a new purpose, give it to a new supplier or move it to another country.
3. Do not use real personal data for tests or demonstrations.
4. If someone asks to see, correct or delete their data, pass the request to the security lead the same day. Legal deadlines apply.

## Owners

Each set of Confidential data has an owner, who records where it is kept, decides who may use it, and has it deleted when it is no longer needed.

## If something goes wrong

Tell the security lead at once if data is lost, sent to the wrong person or found where it should not be. {company} may have a legal duty to report it within days.`,
};
