import { KeyRegular } from '@fluentui/react-icons';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { finishSso, startSso } from '../../../shared/contract/sso.ts';
import { call } from '../../api/call.ts';
import { command, isDesktop } from '../../api/desktop.ts';
import { enter } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { ErrorNotice, Loading } from '../../components/states.tsx';
import { EntryForm } from './entry-form.tsx';
import { MfaStep, type Challenge } from './log-in-form.tsx';
import { useEntryCall } from './use-entry-call.ts';

/** Kept for this tab alone, which ties the provider's answer to whoever began. */
const TICKET_KEY = 'parapet.sso';

const codeForm = finishSso.input.pick({ returned: true });

interface SsoProps {
  onChallenge: (challenge: Challenge) => void;
}

export function SsoEntry({ name, onChallenge }: SsoProps & { name: string }): ReactElement {
  const start = useEntryCall(startSso, {
    onSuccess({ url, ticket }) {
      if (isDesktop) return void command('openSignIn', { url, inBrowser: true });
      sessionStorage.setItem(TICKET_KEY, ticket);
      location.assign(url);
    },
  });
  return (
    <Stack gap="m">
      <BusyButton busy={start.isPending} icon={<KeyRegular />} onClick={() => start.mutate({})}>
        Continue with {name}
      </BusyButton>
      <ErrorNotice error={start.error} />
      {isDesktop && start.data && (
        <PasteCode ticket={start.data.ticket} onChallenge={onChallenge} />
      )}
    </Stack>
  );
}

function PasteCode({ ticket, onChallenge }: SsoProps & { ticket: string }): ReactElement {
  const form = useForm(codeForm, { returned: '' });
  const finish = useEntryCall(finishSso, {
    onSuccess: ({ member, mfa }) => (mfa ? onChallenge(mfa) : member && enter(member)),
    onError: form.fail,
  });
  return (
    <EntryForm
      label="Finish signing in"
      busy={finish.isPending}
      error={form.error}
      onSubmit={form.submit((code) => finish.mutate({ ticket, ...code }))}
    >
      <TextField
        label="Code from your browser"
        hint="Your browser shows it once you have signed in there."
        {...form.field('returned')}
      />
    </EntryForm>
  );
}

export function SsoReturnPage(): ReactElement {
  const returned = useLocation().search.slice(1);
  const [ticket] = useState(() => sessionStorage.getItem(TICKET_KEY));
  if (!returned) return <Navigate to="/login" replace />;
  if (ticket !== null) return <Finishing ticket={ticket} returned={returned} />;
  return (
    <EntryFrame
      title="Finish in the app"
      lead="Paste this code into the Parapet app on this computer. Give it to nobody: it signs in as you."
    >
      <SecretText label="code" text={returned} />
      <AppLink to="/login">Log in here instead</AppLink>
    </EntryFrame>
  );
}

function Finishing(input: { ticket: string; returned: string }): ReactElement {
  const { data, error } = useQuery({
    queryKey: ['sso', input],
    staleTime: Infinity,
    retry: false,
    queryFn: () => call(finishSso, input).finally(() => sessionStorage.removeItem(TICKET_KEY)),
  });
  useEffect(() => {
    if (data?.member) location.replace('/');
  }, [data]);
  if (data?.mfa)
    return (
      <MfaStep
        {...data.mfa}
        onBack={() => location.replace('/login')}
        onEntered={() => location.replace('/')}
      />
    );
  return (
    <EntryFrame title="Log in">
      {error ? <ErrorNotice error={error} /> : <Loading label="Signing in" />}
      <AppLink to="/login">Back to log in</AppLink>
    </EntryFrame>
  );
}
