import { Field, Input } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { SentInvite } from '../../shared/contract/members.ts';
import { useServerInfo } from '../api/server-info.ts';
import { CopyButton } from './buttons.tsx';
import { dateTime } from './format.ts';
import { Notice } from './states.tsx';

export function UnsharedNotice(): ReactElement | null {
  if (useServerInfo().data?.isShared !== false) return null;
  return (
    <Notice intent="warning" title="Nobody else can reach this server.">
      An invite works only on this computer. To change that, run <code>parapet serve</code> behind a
      proxy that adds HTTPS, with <code>PARAPET_PUBLIC_URL</code> set to the address that others
      will open.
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
