import type { PolicyTemplate } from './template.ts';

export const vendors: PolicyTemplate = {
  key: 'vendor-management',
  title: 'Vendor Management Policy',
  summary: 'Checking suppliers before signing, while they work for you, and when they stop.',
  body: `## Purpose

A supplier that holds our data or reaches our systems can harm {company} as much as a fault of our own. This policy covers all such suppliers, including free online tools and apps that connect to company accounts.

## Before you sign up

Tell the security lead what the supplier will do, which data it will get and what access it needs. Share nothing until it is approved. Each approved supplier is listed with its owner, risk level, data and renewal date.

| Risk | When | What we check | Reviewed |
| --- | --- | --- | --- |
| High | It holds Confidential data, has admin access, or a critical service depends on it | An independent report such as SOC 2 or ISO 27001, or a full questionnaire | Every year |
| Medium | It holds Internal data | Its security terms and a short questionnaire | Every 2 years |
| Low | It has only Public data, and no access | Its terms | When its use changes |

We look at how it controls access, encrypts and backs up data, and handles incidents; where it keeps data; who its subcontractors are; and whether it uses our data for its own ends, such as training AI. An audit report counts only if it is current and covers the service that we buy.

## Contracts

A contract with a High risk supplier requires it to:

1. keep our data confidential, and use it only to serve us;
2. maintain suitable security, and show evidence on request;
3. tell us of a breach without delay, and within 48 hours;
4. tell us before it changes subcontractors or where data is kept;
5. return and delete our data at the end.

A supplier that handles personal data also signs a data processing agreement.

## While we work together

- Suppliers get named accounts with MFA, the least access needed and an end date.
- The owner reviews the supplier on schedule, and after any breach or change of ownership.
- An incident at a supplier that touches our data is treated as our own incident.

## Paying suppliers

Before the first payment, and whenever bank details change, call the supplier on a number that we already hold. A second person approves the change. Nobody may waive this, however senior or hurried.

## When it ends

Within 30 days the owner retrieves our data, gets written confirmation of its deletion, and updates the list. Accounts, keys and app connections are removed on the last day.

## Exceptions

Using a supplier that fails these checks needs management's written acceptance of the risk, with an end date.`,
};
