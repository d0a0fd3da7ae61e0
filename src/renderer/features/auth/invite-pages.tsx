import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Navigate, useLocation, useNavigate, useParams } from 'react-router-dom';
import { z } from 'zod';
import type { Member } from '../../../shared/contract/member.ts';
import { acceptInvite, joinByInvite, readInvite } from '../../../shared/contract/members.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { ROLE_LABELS } from '../../../shared/domain/role.ts';
import { call, cureOf, hasCode } from '../../api/call.ts';
import { enter, useLogOut, useMember } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { NewPasswordField, TextField, useForm } from '../../components/form.tsx';
import { AppLink } from '../../components/links.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { EntryForm, NameFields } from './entry-form.tsx';
import { PasteForm } from './paste-form.tsx';
import { RecoveryStep, useSignUp } from './register-form.tsx';
import { useEntryCall } from './use-entry-call.ts';

const personForm = acceptInvite.input.omit({ token: true });
const expiryState = z.object({ why: z.string() });

export function PasteInvitePage(): ReactElement {
  const navigate = useNavigate();
  return (
    <EntryFrame title="Accept an invite" lead="Paste the link that you were given.">
      <PasteForm label="Invite link" onToken={(token) => void navigate(`/invite/${token}`)} />
      <AppLink to="/login">Back to log in</AppLink>
    </EntryFrame>
  );
}

export function InviteExpiredPage(): ReactElement {
  const why = expiryState.safeParse(useLocation().state).data?.why;
  return (
    <EntryFrame
      title="This invite no longer works"
      lead={
        why ?? 'An invite works once, for seven days. Ask an admin of the company for a new one.'
      }
    >
      <AppLink to="/login">Go to log in</AppLink>
    </EntryFrame>
  );
}

export function InvitePage(): ReactElement {
  const { token = '' } = useParams();
  const navigate = useNavigate();
  const invite = useQuery({
    queryKey: [readInvite.path, token],
    queryFn: () => call(readInvite, { token }),
    staleTime: Infinity,
  });
  function goIn(member: Member, companyId = member.companyId): void {
    enter(member);
    void navigate('/', { replace: true, state: { companyId }, flushSync: true });
  }
  const { unsaved, onSignedUp } = useSignUp(goIn);
  if (unsaved) return <RecoveryStep {...unsaved} />;
  if (invite.error && hasCode(invite.error, 'EXPIRED')) {
    return (
      <Navigate
        to="/inviteExpired"
        replace
        state={{ why: `${invite.error.message} ${cureOf(invite.error)}` }}
      />
    );
  }
  if (!invite.data) {
    return (
      <EntryFrame title="Accept an invite">
        <Pending label="Loading the invite" queries={[invite]} />
        {invite.error && <AppLink to="/login">Go to log in</AppLink>}
      </EntryFrame>
    );
  }
  const { companyName, invitedBy, email, role, hasAccount } = invite.data;
  const purpose =
    role === 'TRUST_MANAGE'
      ? ' to read its trust report, as an auditor.'
      : `. Your role: ${ROLE_LABELS[role]}.`;
  return (
    <EntryFrame title={`Join ${companyName}`} lead={`${invitedBy} invited ${email}${purpose}`}>
      {hasAccount ? (
        <Join token={token} email={email} onJoined={goIn} />
      ) : (
        <NewAccount token={token} onSignedUp={onSignedUp} />
      )}
    </EntryFrame>
  );
}

function NewAccount({
  token,
  onSignedUp,
}: {
  token: string;
  onSignedUp: (answer: RouteOutput<typeof acceptInvite>) => void;
}): ReactElement {
  const form = useForm(personForm, { firstName: '', lastName: '', jobTitle: '', password: '' });
  const send = useEntryCall(acceptInvite, { onSuccess: onSignedUp, onError: form.fail });
  return (
    <EntryForm
      label="Join"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit((person) => send.mutate({ token, ...person }))}
    >
      <NameFields field={form.field} />
      <TextField
        label="Job Title (optional)"
        autoComplete="organization-title"
        {...form.field('jobTitle')}
      />
      <NewPasswordField field={form.field} />
    </EntryForm>
  );
}

function Join({
  token,
  email,
  onJoined,
}: {
  token: string;
  email: string;
  onJoined: (member: Member, companyId: string) => void;
}): ReactElement {
  const query = useMember();
  const logOut = useLogOut(useNotify().notifyError);
  const join = useEntryCall(joinByInvite, {
    onSuccess: ({ member, companyId }) => onJoined(member, companyId),
  });
  const logInPath = `/login?next=${encodeURIComponent(`/invite/${token}`)}`;
  if (query.data === undefined) return <Pending label="Loading" queries={[query]} />;
  if (query.data === null)
    return <AppLink to={logInPath}>You have an account: log in to accept</AppLink>;
  if (query.data.email !== email) {
    return (
      <BusyButton busy={logOut.isPending} onClick={() => logOut.mutate('/login')}>
        Log out, to accept it as {email}
      </BusyButton>
    );
  }
  return (
    <>
      <BusyButton appearance="primary" busy={join.isPending} onClick={() => join.mutate({ token })}>
        Join
      </BusyButton>
      <ErrorNotice error={join.error} />
    </>
  );
}
