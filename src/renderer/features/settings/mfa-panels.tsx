import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { disableMfa, renewRecoveryCodes, startMfaSetup } from '../../../shared/contract/account.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { refreshSession } from '../../api/active-company.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { Muted, Panel, Row } from '../../components/layout.tsx';
import { RecoveryCodes } from '../../components/recovery-codes.tsx';
import { FirstCodeDialog } from './first-code-dialog.tsx';
import { PasswordDialog, ShownOnce } from './password-dialog.tsx';
import { useSaved } from './use-saved.ts';

type Step =
  | { is: 'starting'; method: 'totp' | 'email' }
  | { is: 'confirming'; setup: RouteOutput<typeof startMfaSetup> }
  | { is: 'disabling' | 'renewing' }
  | { is: 'showing'; codes: string[] };

const STATES = {
  totp: 'Signing in also takes a code from your authenticator app.',
  email: 'Signing in also takes a code that is mailed to you.',
  off: 'With MFA, a stolen password is not enough to sign in as you.',
};

export function MfaPanels(): ReactElement {
  const { mfaMethod, recoveryCodesLeft } = useSession().member;
  const sendsMail = useServerInfo().data?.sendsMail === true;
  const [step, setStep] = useState<Step>();
  return (
    <>
      <Panel
        title="Multi-factor authentication"
        aside={<Tag tone={mfaMethod ? 'success' : 'warning'}>{mfaMethod ? 'On' : 'Off'}</Tag>}
      >
        {STATES[mfaMethod ?? 'off']}
        <Row wrap>
          <Button
            appearance={mfaMethod ? 'secondary' : 'primary'}
            onClick={() => setStep({ is: 'starting', method: 'totp' })}
          >
            {mfaMethod === 'totp' ? 'Move to another app' : 'Use an authenticator app'}
          </Button>
          {sendsMail && mfaMethod !== 'email' && (
            <Button onClick={() => setStep({ is: 'starting', method: 'email' })}>
              Use emailed codes
            </Button>
          )}
          {mfaMethod && <Button onClick={() => setStep({ is: 'disabling' })}>Turn off</Button>}
        </Row>
      </Panel>
      <Panel
        title="Recovery codes"
        aside={<Button onClick={() => setStep({ is: 'renewing' })}>Make new codes</Button>}
      >
        You have {counted(recoveryCodesLeft, 'unused code')}.
        <Muted>
          One resets your password, or stands in for an MFA code. New codes replace the old.
        </Muted>
      </Panel>
      {step && <StepDialog step={step} onStep={setStep} />}
    </>
  );
}

function StepDialog({
  step,
  onStep,
}: {
  step: Step;
  onStep: (step: Step | undefined) => void;
}): ReactElement {
  const saved = useSaved();
  const onClose = (): void => onStep(undefined);
  function showCodes({ recoveryCodes }: { recoveryCodes: string[] }): void {
    onStep({ is: 'showing', codes: recoveryCodes });
    void refreshSession();
  }
  switch (step.is) {
    case 'starting':
      return (
        <PasswordDialog
          title="Set up MFA"
          submitLabel="Continue"
          route={startMfaSetup}
          fixed={{ method: step.method }}
          onDone={(setup) => onStep({ is: 'confirming', setup })}
          onClose={onClose}
        />
      );
    case 'confirming':
      return <FirstCodeDialog setup={step.setup} onDone={showCodes} onClose={onClose} />;
    case 'renewing':
      return (
        <PasswordDialog
          title="Make new recovery codes"
          submitLabel="Continue"
          route={renewRecoveryCodes}
          onDone={showCodes}
          onClose={onClose}
        />
      );
    case 'disabling':
      return (
        <PasswordDialog
          title="Turn MFA off?"
          submitLabel="Turn off"
          route={disableMfa}
          onDone={() => {
            onClose();
            saved('MFA is off.')();
          }}
          onClose={onClose}
        />
      );
    case 'showing':
      return (
        <ShownOnce title="Your recovery codes" onClose={onClose}>
          <RecoveryCodes codes={step.codes} />
        </ShownOnce>
      );
  }
}
