import { Divider, Link } from '@fluentui/react-components';
import { BeakerRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { visitSample } from '../../../shared/contract/sample.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { enter } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { EntryFrame } from '../../components/entry-frame.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { LogInForm, MfaStep, type Challenge } from './log-in-form.tsx';
import { RecoveryStep, RegisterForm, useSignUp } from './register-form.tsx';
import { ServerEntry } from './server-entry.tsx';
import { SsoEntry } from './sso.tsx';
import { useEntryCall } from './use-entry-call.ts';

export function LoginPage(): ReactElement {
  const server = useServerInfo();
  const { params, replace } = useUrlState();
  const [challenge, setChallenge] = useState<Challenge>();
  const { unsaved, onSignedUp } = useSignUp(enter);
  if (unsaved) return <RecoveryStep {...unsaved} />;
  if (challenge) return <MfaStep {...challenge} onBack={() => setChallenge(undefined)} />;
  if (!server.data) {
    return (
      <EntryFrame title="Welcome">
        <Pending label="Loading" queries={[server]} />
        <ServerEntry />
      </EntryFrame>
    );
  }
  const { hasAccounts, needsSetupCode, allowsGuests, allowsSignUp, ssoName, version } = server.data;
  const newcomer = allowsSignUp ? 'New here? ' : 'Invited by your service provider? ';
  const isRegistering = (params.get('form') ?? (hasAccounts ? 'login' : 'register')) === 'register';
  return (
    <EntryFrame
      title={isRegistering ? 'Create your account' : 'Log in'}
      lead={
        <>
          {isRegistering ? 'Already have an account? ' : newcomer}
          <Link inline onClick={() => replace({ form: isRegistering ? 'login' : 'register' })}>
            {isRegistering ? 'Log in instead' : 'Create an account'}
          </Link>
        </>
      }
    >
      {isRegistering ? (
        <RegisterForm needsSetupCode={needsSetupCode} onSignedUp={onSignedUp} />
      ) : (
        <LogInForm onChallenge={setChallenge} />
      )}
      {ssoName && !isRegistering && <SsoEntry name={ssoName} onChallenge={setChallenge} />}
      {hasAccounts && (
        <Row gap="l" wrap spread>
          {isRegistering ? (
            <AppLink to="/appSumo-signup">I have an AppSumo code</AppLink>
          ) : (
            <AppLink to="/reset-password">Forgot password?</AppLink>
          )}
          <AppLink to="/invite">I have an invite</AppLink>
        </Row>
      )}
      {allowsGuests && <GuestEntry />}
      <ServerEntry />
      <Row gap="l" wrap>
        <Muted>Version {version}</Muted>
        <Muted>
          <AppLink to="/eula">Licence</AppLink>
        </Muted>
        <Muted>
          <AppLink to="/privacy-policy">Privacy</AppLink>
        </Muted>
      </Row>
    </EntryFrame>
  );
}

export function AppSumoPage(): ReactElement {
  const { unsaved, onSignedUp } = useSignUp(enter);
  if (unsaved) return <RecoveryStep {...unsaved} />;
  return (
    <EntryFrame
      title="Redeem your AppSumo code"
      lead="It creates your company, on the plan that the code is for."
    >
      <RegisterForm asksForAppSumoCode needsSetupCode={false} onSignedUp={onSignedUp} />
      <AppLink to="/login">Back to log in</AppLink>
    </EntryFrame>
  );
}

function GuestEntry(): ReactElement {
  const visit = useEntryCall(visitSample, { onSuccess: ({ member }) => enter(member) });
  return (
    <Stack gap="m">
      <Divider>or look around first</Divider>
      <BusyButton busy={visit.isPending} icon={<BeakerRegular />} onClick={() => visit.mutate({})}>
        Explore the sample company
      </BusyButton>
      <ErrorNotice error={visit.error} />
    </Stack>
  );
}
