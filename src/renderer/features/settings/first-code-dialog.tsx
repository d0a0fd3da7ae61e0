import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { renderSVG } from 'uqr';
import { finishMfaSetup, type startMfaSetup } from '../../../shared/contract/account.ts';
import { resendMfaCode } from '../../../shared/contract/auth.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const useStyles = makeStyles({ qr: { alignSelf: 'center', width: '192px', height: '192px' } });

const codeForm = finishMfaSetup.input.pick({ code: true });

/** MFA turns on only once a code has been seen to work. */
export function FirstCodeDialog({
  setup: { challenge, totp },
  onDone,
  onClose,
}: {
  setup: RouteOutput<typeof startMfaSetup>;
  onDone: (output: RouteOutput<typeof finishMfaSetup>) => void;
  onClose: () => void;
}): ReactElement {
  const styles = useStyles();
  const { email } = useSession().member;
  const { notify } = useNotify();
  const form = useForm(codeForm, { code: '' });
  const finish = useCompanyMutation(finishMfaSetup, { onSuccess: onDone, onError: form.fail });
  const resend = useCompanyMutation(resendMfaCode, {
    onSuccess: () => notify('success', 'A new code is on its way.'),
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Set up MFA"
      width={472}
      submitLabel="Turn on"
      busy={finish.isPending}
      error={form.error}
      actions={!totp && <Button onClick={() => resend.mutate({ challenge })}>Send again</Button>}
      onClose={onClose}
      onSubmit={form.submit(({ code }) => finish.mutate({ challenge, code }))}
    >
      {totp ? (
        <>
          <div>Scan this with your authenticator app, or type in the key below it.</div>
          <img
            className={styles.qr}
            alt="QR code for an authenticator app"
            src={`data:image/svg+xml,${encodeURIComponent(renderSVG(totp.uri, { border: 4 }))}`}
          />
          <SecretText label="key" text={totp.secret} />
        </>
      ) : (
        <div>We sent a code to {email}.</div>
      )}
      <TextField label="Six-digit code" autoComplete="one-time-code" {...form.field('code')} />
    </FormDialog>
  );
}
