import type { PolicyTemplate } from './template.ts';

export const acceptableUse: PolicyTemplate = {
  key: 'acceptable-use',
  title: 'Acceptable Use Policy',
  summary: 'What everyone may and may not do with company accounts, devices and AI tools.',
  body: `## Purpose

This policy says how you may use the accounts, devices, networks and information of {company}. It applies to everyone who has access to them, wherever they work.

## What we expect of you

- Use your own account, and never let anyone else use it.
- Lock your screen when you step away.
- Keep work in company storage and company mail.
- Use only software and online services that have been approved. Ask the security lead if you need another.
- Check unexpected requests for money, passwords or data through a channel that you already trust.
- Report suspicious messages, lost devices and your own mistakes straight away.

## What you must not do

- Look at information that your work does not need, even if you can reach it.
- Turn off or work around a security control.
- Forward company mail or files to a personal account.
- Scan, probe or test a system without its owner's written permission.
- Install unlicensed software, or copy material that you have no right to.
- Use company systems to harass anyone, to break the law or to run another business.
- Speak for {company} in public unless that is part of your job.

## Personal use

Modest personal use is fine if it is lawful, costs nothing and does not get in the way of work. Do not use your work address or work passwords for personal accounts. Keep personal files elsewhere: a company device may be wiped without notice.

## AI tools

1. Use only approved AI tools for work, signed in with your work account.
2. Do not enter confidential or personal data unless the tool is approved for it. Never enter passwords or keys.
3. Check what the tool produces before you rely on it. You remain responsible for the result.
4. Ask before you connect an assistant to company mail, files or meetings.

## Monitoring and privacy

{company} logs the use of its systems to keep them secure. It looks at the content of an individual's account only for a specific reason, such as an incident or a legal duty, with management's approval and as far as the law allows.

## When you leave

Return all devices, keys and papers by your last day, and keep no copies of company information. Your duty of confidentiality continues afterwards.

## Questions and breaches

If you are unsure whether something is allowed, ask the security lead first. Deliberate or repeated breaches may lead to loss of access or disciplinary action.`,
};
