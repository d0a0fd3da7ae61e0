import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { register } from '../../../shared/contract/auth.ts';
import type { Member } from '../../../shared/contract/member.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { hasCode } from '../../api/call.ts';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { NewPasswordField, TextField, useForm } from '../../components/form.tsx';
import { RecoveryCodes } from '../../components/recovery-codes.tsx';
import { EntryForm, NameFields } from './entry-form.tsx';
import { forgetSetupCode, storedSetupCode } from './setup-code.ts';
import { useEntryCall } from './use-entry-call.ts';

type SignedUp = RouteOutput<typeof register>;

interface UnsavedCodes {
  codes: string[];
  onContinue: () => void;
}

/** Why the verification mail of the account just made did not go out. */
export const useUnsentVerification = create<{ error: string | null }>(() => ({ error: null }));

const plainForm = register.input.omit({ appSumoCode: true });
const appSumoForm = register.input.required({ appSumoCode: true });

/** Holds a new account at the door for as long as it has recovery codes to save. */
export function useSignUp(goOn: (member: Member) => void): {
  unsaved: UnsavedCodes | undefined;
  onSignedUp: (answer: SignedUp) => void;
} {
  const [unsaved, setUnsaved] = useState<UnsavedCodes>();
  return {
    unsaved,
    onSignedUp: ({ member, recoveryCodes, verificationMail }) => {
      useUnsentVerification.setState({ error: verificationMail?.error ?? null });
      if (recoveryCodes) setUnsaved({ codes: recoveryCodes, onContinue: () => goOn(member) });
      else goOn(member);
    },
  };
}

export function RecoveryStep({ codes, onContinue }: UnsavedCodes): ReactElement {
  return (
    <EntryFrame
      title="Save your recovery codes"
      lead="This server sends no mail, so they are how you get back in if you forget your password."
    >
      <RecoveryCodes codes={codes} />
      <Button appearance="primary" onClick={onContinue}>
        I have saved them
      </Button>
    </EntryFrame>
  );
}

export function RegisterForm({
  needsSetupCode,
  asksForAppSumoCode = false,
  onSignedUp,
}: {
  needsSetupCode: boolean;
  asksForAppSumoCode?: boolean;
  onSignedUp: (answer: SignedUp) => void;
}): ReactElement {
  const [setupCode] = useState(storedSetupCode);
  const [asksForCode, setAsksForCode] = useState(needsSetupCode && !setupCode);
  const form = useForm(asksForAppSumoCode ? appSumoForm : plainForm, {
    appSumoCode: '',
    companyName: '',
    firstName: '',
    lastName: '',
    email: '',
    password: '',
    setupCode,
  });
  const send = useEntryCall(register, {
    onSuccess: (answer) => {
      forgetSetupCode();
      onSignedUp(answer);
    },
    onError: (error) => {
      if (hasCode(error, 'SETUP_CODE_REQUIRED')) setAsksForCode(true);
      form.fail(error);
    },
  });
  return (
    <EntryForm
      label="Create account"
      busy={send.isPending}
      error={form.error}
      onSubmit={form.submit(send.mutate)}
    >
      {asksForAppSumoCode && <TextField label="AppSumo code" {...form.field('appSumoCode')} />}
      <TextField label="Company Name" autoComplete="organization" {...form.field('companyName')} />
      <NameFields field={form.field} />
      <TextField label="Email" type="email" autoComplete="username" {...form.field('email')} />
      <NewPasswordField field={form.field} />
      {asksForCode && (
        <TextField
          label="Setup code"
          hint="It follows #setup= in the address that the server printed."
          {...form.field('setupCode')}
        />
      )}
    </EntryForm>
  );
}
