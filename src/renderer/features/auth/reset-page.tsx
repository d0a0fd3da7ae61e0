import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { requestPasswordReset, resetPassword } from '../../../shared/contract/auth.ts';
import { hasCode } from '../../api/call.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { leave } from '../../api/session.ts';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { NewPasswordField, TextField, useForm } from '../../components/form.tsx';
import { Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { EntryForm } from './entry-form.tsx';
import { PasteForm } from './paste-form.tsx';
import { useEntryCall, useLinkToken } from './use-entry-call.ts';

const WAYS = {
  mail: { offer: 'Get a link by mail', lead: 'We will mail you a link.', Form: ByMail },
  recovery: {
    offer: 'Use a recovery code',
    lead: 'Use one of the recovery codes that you saved.',
    Form: ByRecoveryCode,
  },
  paste: {
    offer: 'Paste a reset code',
    lead: "Paste the code from your mail, or the one that this server's operator made with parapet admin reset-password.",
    Form: ByPastedCode,
  },
};

const passwordForm = resetPassword.input.pick({ password: true });
const recoveryForm = resetPassword.input.omit({ token: true }).required();

export function ResetPage(): ReactElement {
  const token = useLinkToken();
  const server = useServerInfo();
  const { params, push } = useUrlState();
  if (token) return <NewPassword key={token} token={token} />;
  if (!server.data) return <Pending label="Loading" queries={[server]} />;
  const { sendsMail } = server.data;
  const ways = Object.entries(WAYS).filter(([key]) => sendsMail || key !== 'mail');
  const way = (ways.find(([key]) => key === params.get('by')) ?? ways[0])?.[1] ?? WAYS.recovery;
  return (
    <EntryFrame title="Reset your password" lead={way.lead}>
      <way.Form />
      <Stack gap="s">
        {ways.map(
          ([key, other]) =>
            other !== way && (
              <Link key={key} onClick={() => push({ by: key })}>
                {other.offer}
              </Link>
            ),
        )}
        <AppLink to="/login">Back to log in</AppLink>
      </Stack>
    </EntryFrame>
  );
}

function ByMail(): ReactElement {
  const form = useForm(requestPasswordReset.input, { email: '' });
  const send = useEntryCall(requestPasswordReset, { onError: form.fail });
  if (send.isSuccess) {
    return (
      <output>
        If {send.variables.email} has an account here, a mail is on its way. It works for an hour.
      </output>
    );
  }
  return (
    <EntryForm
      label="Send the link"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit(send.mutate)}
    >
      <TextField label="Email" type="email" autoComplete="username" {...form.field('email')} />
    </EntryForm>
  );
}

function ByRecoveryCode(): ReactElement {
  const form = useForm(recoveryForm, { email: '', recoveryCode: '', password: '' });
  const send = useReset(form.fail);
  return (
    <EntryForm
      label="Set password"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit(send.mutate)}
    >
      <TextField label="Email" type="email" autoComplete="username" {...form.field('email')} />
      <TextField label="Recovery code" {...form.field('recoveryCode')} />
      <NewPasswordField label="New password" field={form.field} />
    </EntryForm>
  );
}

function ByPastedCode(): ReactElement {
  const navigate = useNavigate();
  return (
    <PasteForm
      label="Reset code"
      onToken={(token) => void navigate(`/reset-password#token=${token}`)}
    />
  );
}

function NewPassword({ token }: { token: string }): ReactElement {
  const form = useForm(passwordForm, { password: '' });
  const send = useReset(form.fail);
  return (
    <EntryFrame
      title="Choose a new password"
      lead="You will be logged out everywhere, and your API tokens will be revoked."
    >
      <EntryForm
        label="Set password"
        busy={send.isPending}
        error={form.error}
        onSubmit={form.submit(({ password }) => send.mutate({ token, password }))}
      >
        <NewPasswordField label="New password" field={form.field} />
      </EntryForm>
      {hasCode(send.error, 'EXPIRED') && <AppLink to="/reset-password">Ask for a new link</AppLink>}
    </EntryFrame>
  );
}

function useReset(
  onError: (error: Error) => void,
): ReturnType<typeof useEntryCall<typeof resetPassword>> {
  const navigate = useNavigate();
  const { notify } = useNotify();
  return useEntryCall(resetPassword, {
    onError,
    onSuccess: () => {
      notify('success', 'Your password is changed.', 'Log in with the new one.');
      leave('/login');
      void navigate('/login', { replace: true });
    },
  });
}
