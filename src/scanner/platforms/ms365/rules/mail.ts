import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, LEARN } from '../define.ts';
import { exposureOf } from './exposure.ts';

/** Exchange names an entry of the address book by a path, be it a colleague or an outside contact. */
function isAddress(recipient: string): boolean {
  return recipient.includes('@') && !recipient.startsWith('/o=');
}

export const inboxForwarding = defineRule({
  code: 'm365-inbox-forwarding',
  priority: 1,
  title: 'Stop inbox rules that forward mail outside',
  description:
    'Checks that no enabled inbox rule forwards or redirects mail to an address outside the verified domains.',
  why: 'It is the first thing that an invoice fraudster sets up, and it goes on working after the password is changed.',
  steps: [
    'Ask the user whether they made the rule. If not, reset their password and revoke their sessions.',
    'Have them delete it in Outlook under Settings > Mail > Rules, or use Remove-InboxRule in Exchange Online PowerShell.',
    'In the Defender portal, open the outbound anti-spam policy and set Automatic forwarding rules to Off.',
  ],
  guide:
    'Note the rule before you delete it: it is evidence. Forwarding that is set on the mailbox itself, or by a mail flow rule, is not visible to Parapet.',
  link: `${LEARN}/defender-office-365/outbound-spam-policies-external-email-forwarding`,
  benchmarks: [],
  asset: 'user',
  requires: ['mailboxAccess', 'domains'],
  needs: ['forwarding', 'domains'],
  optional: ['roles'],
  judge: ({ forwarding, domains, roles }) => {
    if (!forwarding) return null;
    const isOutside = (address: string): boolean =>
      isAddress(address) &&
      !domains.some(({ name, isVerified }) => isVerified && address.endsWith(`@${name}`));
    const leaks = forwarding.flatMap(({ rule, to }) =>
      to.some(isOutside)
        ? `The rule “${rule}” sends mail to ${inWords(to.filter(isOutside))}.`
        : [],
    );
    if (leaks.length > 0) return fail(leaks.slice(0, 5).join(' '), exposureOf(roles));
    const vague = forwarding.find(({ to }) => !to.every(isAddress));
    if (!vague) return pass('No inbox rule sends mail outside the company’s domains.');
    return unknown(
      new Unread({
        cause: 'unexpected',
        permission: 'GET /users/{id}/mailFolders/inbox/messageRules',
        message: `The rule “${vague.rule}” forwards to someone for whom Microsoft gives no address, and who may be an outside contact.`,
        cure: 'See whom it names with Get-InboxRule. If that is a colleague, type their address into the rule instead.',
      }),
    );
  },
});
