import { Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import {
  getMailSettings,
  setMailSettings,
  smtpSettings,
  type SmtpSettings,
} from '../../../shared/contract/operator.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { Choice } from '../../components/choice.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Fact, Facts, Panel } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PanelForm } from './panel-form.tsx';

const SECURITIES: Record<SmtpSettings['security'], string> = {
  starttls: 'STARTTLS (usually port 587)',
  tls: 'TLS (usually port 465)',
  none: 'None: readable on the way',
};

const PORT = 'Enter a port from 1 to 65535.';

const smtpForm = smtpSettings
  .omit({ security: true })
  .extend({ port: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65_535, PORT) });

export function MailTab(): ReactElement {
  const settings = useCompanyQuery(getMailSettings, {});
  if (!settings.data) return <Pending label="Loading mail settings" queries={[settings]} />;
  const { smtp, isFromEnvironment } = settings.data;
  return (
    <Panel
      title="SMTP server"
      aside={<Tag tone={smtp ? 'success' : 'neutral'}>{smtp ? 'Set up' : 'Not set up'}</Tag>}
    >
      With one, Parapet verifies emails and mails invites, codes, resets and notifications. Without,
      an invite is a link to pass on, MFA takes an authenticator app, and a reset takes a recovery
      code.
      {smtp && isFromEnvironment ? (
        <Facts>
          <Fact label="Server">
            {smtp.host}:{smtp.port}
          </Fact>
          <Fact label="From">{smtp.from}</Fact>
          <Fact label="Set by">PARAPET_SMTP_URL, where Parapet is started</Fact>
        </Facts>
      ) : (
        <SmtpForm saved={smtp} />
      )}
    </Panel>
  );
}

function SmtpForm({ saved }: { saved: Omit<SmtpSettings, 'password'> | null }): ReactElement {
  const { email } = useSession().member;
  const { notify } = useNotify();
  const { refetch } = useServerInfo();
  const [security, setSecurity] = useState(saved?.security ?? 'starttls');
  const form = useForm(smtpForm, {
    host: saved?.host ?? '',
    port: String(saved?.port ?? 587),
    user: saved?.user ?? '',
    password: '',
    from: saved?.from ?? '',
  });
  const save = useCompanyMutation(setMailSettings, {
    refreshes: [getMailSettings],
    onSuccess: () => {
      notify('success', 'The SMTP server is saved.', `A test mail went to ${email}.`);
      void refetch();
    },
    onError: form.fail,
  });
  return (
    <PanelForm
      submitLabel="Test and save"
      busy={save.isPending}
      error={form.error}
      onSubmit={form.submit(({ password, ...smtp }) =>
        save.mutate({ smtp: { ...smtp, security, password: password || undefined } }),
      )}
      actions={
        saved && (
          <ConfirmButton
            verb="Remove"
            subject="the SMTP server"
            route={setMailSettings}
            input={{ smtp: null }}
            refreshes={[getMailSettings]}
            onDone={() => void refetch()}
          >
            People whose MFA codes come by mail will need a recovery code to sign in.
          </ConfirmButton>
        )
      }
    >
      <TextField label="Host" placeholder="smtp.example.com" {...form.field('host')} />
      <TextField label="Port" {...form.field('port')} />
      <Field label="Security">
        <Choice
          value={security}
          options={smtpSettings.shape.security.options}
          label={(value) => SECURITIES[value]}
          onChange={setSecurity}
        />
      </Field>
      <TextField
        label="From address"
        placeholder="Parapet <parapet@example.com>"
        {...form.field('from')}
      />
      <TextField label="User name (optional)" {...form.field('user')} />
      <TextField
        label="Password (optional)"
        type="password"
        autoComplete="new-password"
        hint={saved ? 'Leave it empty to keep the saved one.' : undefined}
        {...form.field('password')}
      />
    </PanelForm>
  );
}
