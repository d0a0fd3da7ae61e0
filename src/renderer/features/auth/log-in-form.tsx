import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { logIn, resendMfaCode, verifyMfa } from '../../../shared/contract/auth.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { enter } from '../../api/session.ts';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Row } from '../../components/layout.tsx';
import { Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { EntryForm } from './entry-form.tsx';
import { useEntryCall } from './use-entry-call.ts';

export type Challenge = NonNullable<RouteOutput<typeof logIn>['mfa']>;

const codeForm = verifyMfa.input.pick({ code: true });

const takeFocus = (input: HTMLInputElement | null): void => input?.focus();

const WHERE = {
  totp: 'Your authenticator app shows a six-digit code for Parapet.',
  email: 'We mailed you a six-digit code. It works for ten minutes.',
};

export function LogInForm({
  onChallenge,
}: {
  onChallenge: (challenge: Challenge) => void;
}): ReactElement {
  const form = useForm(logIn.input, { email: '', password: '' });
  const send = useEntryCall(logIn, {
    onSuccess: ({ member, mfa }) => {
      if (mfa) onChallenge(mfa);
      else if (member) enter(member);
    },
    onError: form.fail,
  });
  return (
    <EntryForm
      label="Log in"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit(send.mutate)}
    >
      <TextField label="Email" type="email" autoComplete="username" {...form.field('email')} />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        {...form.field('password')}
      />
    </EntryForm>
  );
}

export function MfaStep({
  challenge,
  method,
  mail,
  onBack,
  onEntered = enter,
}: Challenge & { onBack: () => void; onEntered?: typeof enter }): ReactElement {
  const { notify } = useNotify();
  const form = useForm(codeForm, { code: '' });
  const send = useEntryCall(verifyMfa, {
    onSuccess: ({ member }) => onEntered(member),
    onError: form.fail,
  });
  const resend = useEntryCall(resendMfaCode, {
    onSuccess: () => notify('success', 'A new code is on its way.'),
    onError: form.fail,
  });
  const isUnsent = mail?.isSent === false && !resend.isSuccess;
  return (
    <EntryFrame title="Enter your code" lead={!isUnsent && WHERE[method]}>
      {isUnsent && (
        <Notice intent="warning" title="Your code could not be mailed.">
          {mail.error ?? 'This server no longer sends mail.'} A recovery code works instead.
        </Notice>
      )}
      <EntryForm
        label="Verify"
        busy={send.isPending}
        error={form.error}
        onSubmit={form.submit(({ code }) => send.mutate({ challenge, code }))}
      >
        <TextField
          ref={takeFocus}
          label="Code"
          hint="Or one of your recovery codes."
          autoComplete="one-time-code"
          {...form.field('code')}
        />
      </EntryForm>
      <Row spread>
        <Link onClick={onBack}>Back to log in</Link>
        {method === 'email' && <Link onClick={() => resend.mutate({ challenge })}>Send again</Link>}
      </Row>
    </EntryFrame>
  );
}
