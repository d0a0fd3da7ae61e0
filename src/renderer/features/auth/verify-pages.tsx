import { Link } from '@fluentui/react-components';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { Navigate, useNavigate } from 'react-router-dom';
import { resendVerification, unsubscribe, verifyEmail } from '../../../shared/contract/auth.ts';
import { refreshSession } from '../../api/active-company.ts';
import { call } from '../../api/call.ts';
import { useLogOut, useMember } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { AppLink } from '../../components/links.tsx';
import { ErrorNotice, Loading, Notice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PasteForm } from './paste-form.tsx';
import { useUnsentVerification } from './register-form.tsx';
import { useEntryCall, useLinkToken } from './use-entry-call.ts';

/** The link may be followed in another window, or on a phone. */
const LOOK_AGAIN_EVERY = 5000;

export function AlmostPage(): ReactElement {
  const query = useMember();
  const navigate = useNavigate();
  const { notify, notifyError } = useNotify();
  const { error } = useUnsentVerification();
  const logOut = useLogOut(notifyError);
  const resend = useEntryCall(resendVerification, {
    onSuccess: () => {
      useUnsentVerification.setState({ error: null });
      notify('success', 'A new mail is on its way.');
    },
  });
  useEffect(() => {
    const timer = setInterval(() => void refreshSession(), LOOK_AGAIN_EVERY);
    return () => clearInterval(timer);
  }, []);
  const member = query.data;
  if (member === undefined) return <Pending label="Loading" queries={[query]} />;
  if (member === null || member.isEmailVerified) return <Navigate to="/" replace />;
  return (
    <EntryFrame
      title="Almost there"
      lead={`To finish, open the link that was mailed to ${member.email}. If the mail holds a code instead, paste it here.`}
    >
      {error && !resend.error && <Notice intent="warning" title={error} />}
      <PasteForm label="Code" onToken={(token) => void navigate(`/email-verify#token=${token}`)} />
      <BusyButton busy={resend.isPending} onClick={() => resend.mutate({})}>
        Send the mail again
      </BusyButton>
      <ErrorNotice error={resend.error} />
      <Link onClick={() => logOut.mutate('/login')}>Log Out</Link>
    </EntryFrame>
  );
}

export function EmailVerifyPage(): ReactElement {
  return (
    <LinkOutcome route={verifyEmail} working="Verifying your email" done="Your email is verified">
      Your account is ready.
    </LinkOutcome>
  );
}

export function UnsubscribePage(): ReactElement {
  return (
    <LinkOutcome route={unsubscribe} working="Unsubscribing" done="You are unsubscribed">
      Parapet will mail you no more notifications. They still reach your inbox in the app, and
      sign-in codes and resets still come by mail. You can switch them back on under Settings,
      Notifications.
    </LinkOutcome>
  );
}

/** Does what a link in a mail is for, once, and says how it went. */
function LinkOutcome({
  route,
  working,
  done,
  children,
}: {
  route: typeof verifyEmail | typeof unsubscribe;
  working: string;
  done: string;
  children: string;
}): ReactElement {
  const token = useLinkToken();
  const { error, isSuccess } = useQuery({
    queryKey: [route.path, token],
    staleTime: Infinity,
    refetchOnWindowFocus: false,
    queryFn: async () => {
      if (!token)
        throw new Error('This address lacks its code. Follow the whole link in the mail.');
      await call(route, { token });
      await refreshSession();
      return true;
    },
  });
  return (
    <EntryFrame
      title={isSuccess ? done : error ? 'This link did not work' : working}
      lead={isSuccess && children}
    >
      <ErrorNotice error={error} />
      {isSuccess || error ? (
        <AppLink to="/">Continue to Parapet</AppLink>
      ) : (
        <Loading label={working} />
      )}
    </EntryFrame>
  );
}
