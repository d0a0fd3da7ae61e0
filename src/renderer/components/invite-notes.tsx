import { Field, Input } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { SentInvite } from '../../shared/contract/members.ts';
import type { Role } from '../../shared/domain/role.ts';
import { useServerInfo } from '../api/server-info.ts';
import { useSession } from '../api/session.ts';
import { CopyButton } from './buttons.tsx';
import { dateTime } from './format.ts';
import { AppLink } from './links.tsx';
import { Notice } from './states.tsx';

const INSTEAD: Record<Role, string> = {
  EMPLOYEE: 'You can let colleagues on your network reach it, for training and policies.',
  TRUST_MANAGE: 'Hand them the PDF or the audit pack instead, or share all of Parapet.',
  ADMIN: 'For them to use it elsewhere, share all of Parapet.',
};

/** Warns when someone invited in this role could not get in from their own computer. */
export function UnsharedNotice({ invitee }: { invitee: Role }): ReactElement | null {
  const { member, seesSettings } = useSession();
  const server = useServerInfo().data;
  if (!server || (server.isForEmployeesOnly ? invitee === 'EMPLOYEE' : server.isShared))
    return null;
  return (
    <Notice
      intent="warning"
      title={
        server.isShared
          ? 'Only employees can reach this server.'
          : 'Nobody else can reach this server.'
      }
    >
      This invite works only on this computer. {INSTEAD[invitee]}{' '}
      {member.isOperator && seesSettings ? (
        <AppLink inline to="/setting?tab=server">
          See Settings, Server.
        </AppLink>
      ) : (
        `Its operator does that under Settings, Server${seesSettings ? '' : ', outside company mode'}.`
      )}
    </Notice>
  );
}

/** A server with no address of its own gives only the path. */
export function inviteUrl(link: string): string {
  return link.startsWith('/') && !window.parapet ? location.origin + link : link;
}

/** Says that the invite was mailed, or else gives its link to pass on. */
export function InviteOutcome({
  email,
  invite: { link, mail, expiresAt },
}: {
  email: string;
  invite: SentInvite;
}): ReactElement {
  if (link === null)
    return <Notice intent="success" title={`The invite was mailed to ${email}.`} />;
  return (
    <>
      {mail.error && (
        <Notice intent="warning" title="The mail could not be sent.">
          {mail.error}
        </Notice>
      )}
      <Field
        label="Invite link"
        hint={`Pass it on to ${email}. It works once, until ${dateTime(expiresAt)}, and is not shown again.`}
      >
        <Input
          readOnly
          value={inviteUrl(link)}
          contentAfter={<CopyButton label="Copy the link" text={inviteUrl(link)} />}
        />
      </Field>
    </>
  );
}
