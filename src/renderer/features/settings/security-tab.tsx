import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { changePassword } from '../../../shared/contract/account.ts';
import { NewPasswordField } from '../../components/form.tsx';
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
      Changing it can also log you out everywhere else.
      {isOpen && (
        <PasswordDialog
          title="Change password"
          submitLabel="Change"
          route={changePassword}
          initial={{ password: '' }}
          fixed={{ endOtherSessions }}
          fields={(field) => <NewPasswordField label="New password" field={field} />}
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
