import { ROLE_LABELS, type Role } from '../../shared/domain/role.ts';
import type { Letter } from './render.ts';

const IGNORE = 'If you did not expect this mail, you can ignore it.';

/**
 * The token rides in the fragment, which browsers send to no server. The desktop app has no address
 * to link to, so there it is pasted.
 */
function linkOrCode(
  label: string,
  path: string,
  token: string,
  baseUrl: string | null,
): Partial<Letter> {
  return baseUrl === null
    ? { code: token }
    : { button: { label, url: `${baseUrl}${path}#token=${token}` } };
}

function how(baseUrl: string | null): string {
  return baseUrl === null ? 'Paste this code into Parapet' : 'Follow this link';
}

export function verificationMail(token: string, baseUrl: string | null): Letter {
  return {
    subject: 'Verify your email for Parapet',
    paragraphs: [`${how(baseUrl)} to finish creating your account. It works once, for 24 hours.`],
    ...linkOrCode('Verify email', '/email-verify', token, baseUrl),
    footnote: IGNORE,
  };
}

export function resetMail(token: string, baseUrl: string | null): Letter {
  return {
    subject: 'Reset your Parapet password',
    paragraphs: [`${how(baseUrl)} to choose a new password. It works once, for an hour.`],
    ...linkOrCode('Reset password', '/reset-password', token, baseUrl),
    footnote: `${IGNORE} Your password stays as it is.`,
  };
}

export function mfaCodeMail(code: string): Letter {
  return {
    subject: 'Your Parapet code',
    paragraphs: ['Enter this code in Parapet. It works once, for at most ten minutes.'],
    code,
    footnote: 'If you did not ask for it, someone knows your password: change it now.',
  };
}

export function inviteMail(invite: {
  inviter: string;
  company: string;
  role: Role;
  url: string;
}): Letter {
  return {
    subject: `Join ${invite.company} on Parapet`,
    paragraphs: [
      `${invite.inviter} invited you to ${invite.company} on Parapet, where it keeps track of its security. Your role: ${ROLE_LABELS[invite.role]}.`,
      'The link works once, for seven days.',
    ],
    button: { label: 'Accept the invite', url: invite.url },
    footnote: IGNORE,
  };
}

export function providerInviteMail(provider: string, baseUrl: string | null): Letter {
  return {
    subject: `${provider} asks to manage your company on Parapet`,
    paragraphs: [
      `${provider} asks to look after your company's security on Parapet. If you accept, its admins can see your findings and act on them, until you remove it.`,
      'Log in, or create an account with this email, and answer from your inbox within 14 days.',
    ],
    button:
      baseUrl === null
        ? undefined
        : { label: 'Open Parapet', url: `${baseUrl}/dashboard?inbox=popup` },
    footnote: IGNORE,
  };
}

export const TEST_MAIL: Letter = {
  subject: 'Parapet can send mail',
  paragraphs: [
    'This SMTP server works. Parapet will use it for invites, codes, resets and notifications.',
  ],
  footnote: 'You got this mail because you saved the mail settings.',
};
