import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { changePassword } from '../../../shared/contract/account.ts';
import { TextField } from '../../components/form.tsx';
import { Panel } from '../../components/layout.tsx';
import { MfaPanels } from './mfa-panels.tsx';
import { PasswordDialog } from './password-dialog.tsx';
import { SessionPanels } from './session-panels.tsx';
import { useSaved } from './use-saved.ts';

export function SecurityTab(): ReactElement {
  return (
    <>
      <PasswordPanel />
      <MfaPanels />
      <SessionPanels />
    </>
  );
}

function PasswordPanel(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [endOtherSessions, setEndOthers] = useState(true);
  const saved = useSaved()('Your password is changed.');
  return (
    <Panel title="Password" aside={<Button onClick={() => setOpen(true)}>Change password</Button>}>
      Use at least 8 characters; 15 or more is better.
      {isOpen && (
        <PasswordDialog
          title="Change password"
          submitLabel="Change"
          route={changePassword}
          initial={{ password: '' }}
          fixed={{ endOtherSessions }}
          fields={(field) => (
            <TextField
              label="New password"
              type="password"
              autoComplete="new-password"
              {...field('password')}
            />
          )}
          onClose={() => setOpen(false)}
          onDone={() => {
            setOpen(false);
            saved();
          }}
        >
          <Checkbox
            label="Log out everywhere else"
            checked={endOtherSessions}
            onChange={(_, { checked }) => setEndOthers(checked === true)}
          />
        </PasswordDialog>
      )}
    </Panel>
  );
}
