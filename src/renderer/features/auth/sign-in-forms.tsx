import { makeStyles, tokens } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { logIn, register } from '../../../shared/contract/auth.ts';
import type { RouteInput } from '../../../shared/contract/route.ts';
import { call, hasCode } from '../../api/call.ts';
import { enter } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { forgetSetupCode, storedSetupCode } from './setup-code.ts';

const useStyles = makeStyles({
  form: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: tokens.spacingVerticalM },
  pair: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
  },
  submit: { marginTop: tokens.spacingVerticalXS },
});

export function LogInForm(): ReactElement {
  const form = useForm(logIn.input, { email: '', password: '' });
  const send = useMutation({
    mutationFn: (input: RouteInput<typeof logIn>) => call(logIn, input),
    onSuccess: ({ member }) => enter(member),
    onError: form.fail,
  });
  return (
    <SignInForm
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
    </SignInForm>
  );
}

export function RegisterForm({ needsSetupCode }: { needsSetupCode: boolean }): ReactElement {
  const styles = useStyles();
  const [setupCode] = useState(storedSetupCode);
  const [asksForCode, setAsksForCode] = useState(needsSetupCode && !setupCode);
  const form = useForm(register.input, {
    companyName: '',
    firstName: '',
    lastName: '',
    email: '',
    password: '',
    setupCode,
  });
  const send = useMutation({
    mutationFn: (input: RouteInput<typeof register>) => call(register, input),
    onSuccess: ({ member }) => {
      forgetSetupCode();
      enter(member);
    },
    onError: (error) => {
      if (hasCode(error, 'SETUP_CODE_REQUIRED')) setAsksForCode(true);
      form.fail(error);
    },
  });
  return (
    <SignInForm
      label="Create account"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit(send.mutate)}
    >
      <TextField label="Company Name" autoComplete="organization" {...form.field('companyName')} />
      <div className={styles.pair}>
        <TextField label="First Name" autoComplete="given-name" {...form.field('firstName')} />
        <TextField label="Last Name" autoComplete="family-name" {...form.field('lastName')} />
      </div>
      <TextField label="Email" type="email" autoComplete="username" {...form.field('email')} />
      <TextField
        label="Password"
        type="password"
        autoComplete="new-password"
        hint="At least 8 characters; 15 or more is better."
        {...form.field('password')}
      />
      {asksForCode && (
        <TextField
          label="Setup code"
          hint="It follows #setup= in the address that the server printed."
          {...form.field('setupCode')}
        />
      )}
    </SignInForm>
  );
}

function SignInForm({
  label,
  busy,
  error,
  onSubmit,
  children,
}: {
  label: string;
  busy: boolean;
  error: Error | null;
  onSubmit: () => void;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <form
      noValidate
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit();
      }}
    >
      {children}
      <ErrorNotice error={error} />
      <BusyButton type="submit" appearance="primary" busy={busy} className={styles.submit}>
        {label}
      </BusyButton>
    </form>
  );
}
