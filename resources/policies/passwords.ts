import type { PolicyTemplate } from './template.ts';

export const passwords: PolicyTemplate = {
  key: 'passwords',
  title: 'Password and Authentication Policy',
  summary: 'Rules for passwords, multi-factor authentication, resets and secrets.',
  body: `## Purpose

Stolen sign-ins are among the commonest ways into a company. This policy applies to every account that is used for work at {company}.

## Your passwords

- Use at least 15 characters. Four or more random words work well.
- Use a different password for every account, and never reuse a personal one.
- Keep passwords in the approved password manager, and let it make them for you.
- Never tell anyone your password. Nobody at {company} will ask for it.
- Never put a password in a mail, chat, ticket or document.
- Change a password at once if it may have been seen or leaked, and tell the security lead.

We do not require regular password changes or particular symbols. Both lead to passwords that are easier to guess.

## Multi-factor authentication

Multi-factor authentication (MFA) is required for mail, single sign-on, remote access, the password manager, finance systems, source code and every admin account. Turn it on wherever else it is offered.

| Method | Use |
| --- | --- |
| Passkey or security key | Preferred for everyone, and required for admins where the system supports it |
| Authenticator app | Allowed |
| Code by text or call | Only where nothing better is offered |

Approve only sign-ins that you started, and never give a code to anyone. An unexpected prompt means that someone may have your password: deny it and report it. Register a second method, and keep recovery codes away from your phone.

## Resets

Whoever resets a password or an MFA method first confirms the person's identity, face to face or by calling a number that is already on file. A temporary password works once, and expires within a day.

## For system owners

1. Change default passwords before a system is used.
2. Refuse common and leaked passwords, and limit repeated attempts.
3. Turn off older sign-in methods that bypass MFA.
4. Store passwords only as salted hashes made for the purpose, such as Argon2id or scrypt.
5. Keep keys and tokens in a secrets manager, never in source code.
6. Replace a shared secret when someone who knew it leaves, and any secret at once if it is exposed.

## Exceptions

Where a system cannot meet these rules, its owner records an exception with the security lead, along with other safeguards and an end date.`,
};
