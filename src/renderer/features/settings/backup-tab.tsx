import { Button } from '@fluentui/react-components';
import { FolderOpenRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { downloadBackup, newPassphrase, uploadBackup } from '../../../shared/contract/backups.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { saveFile } from '../../components/save-file.ts';
import { Notice } from '../../components/states.tsx';
import { useFilePicker } from '../../components/use-file-picker.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PanelForm } from './panel-form.tsx';

const backupForm = z
  .object({ passphrase: newPassphrase, again: z.string() })
  .refine(({ passphrase, again }) => passphrase === again, {
    path: ['again'],
    error: 'The two passphrases differ.',
  });

const restoreForm = z.object({ passphrase: z.string().min(1, 'Passphrase is required!') });

export function BackupTab(): ReactElement {
  return (
    <>
      <BackupPanel />
      <RestorePanel />
    </>
  );
}

function BackupPanel(): ReactElement {
  const { notify } = useNotify();
  const form = useForm(backupForm, { passphrase: '', again: '' });
  const backUp = useCompanyMutation(downloadBackup, {
    onSuccess(file) {
      saveFile(file);
      notify('success', 'The backup is made.', 'Keep its passphrase somewhere else.');
    },
    onError: form.fail,
  });
  return (
    <Panel title="Back up">
      One file holds every company, member, finding, document and connection on this server. It
      opens on any computer with its passphrase, and nowhere without it.
      <PanelForm
        submitLabel="Download a backup"
        busy={backUp.isPending}
        error={form.error}
        onSubmit={form.submit(({ passphrase }) => backUp.mutate({ passphrase }))}
      >
        <TextField
          label="Passphrase"
          type="password"
          autoComplete="new-password"
          hint="At least 12 characters."
          {...form.field('passphrase')}
        />
        <TextField
          label="Once more"
          type="password"
          autoComplete="new-password"
          {...form.field('again')}
        />
      </PanelForm>
    </Panel>
  );
}

function RestorePanel(): ReactElement {
  const [file, setFile] = useState<File>();
  const picker = useFilePicker({ 'aria-label': 'Backup file' }, (chosen) => setFile(chosen));
  return (
    <Panel title="Restore">
      Replaces everything on this server with a backup, also one from another computer or an earlier
      version. A copy of what was here is kept in the data folder.
      {picker.input}
      <Row>
        <Button icon={<FolderOpenRegular />} onClick={picker.open}>
          Choose a backup
        </Button>
      </Row>
      {file && <RestoreDialog file={file} onClose={() => setFile(undefined)} />}
    </Panel>
  );
}

function RestoreDialog({ file, onClose }: { file: File; onClose: () => void }): ReactElement {
  const form = useForm(restoreForm, { passphrase: '' });
  const restore = useCompanyMutation(uploadBackup, {
    // Nothing that the page has kept is true any more.
    onSuccess: () => location.assign('/'),
    onError: form.fail,
  });
  return (
    <FormDialog
      title={`Restore ${file.name}?`}
      width={520}
      submitLabel="Replace everything"
      busy={restore.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ passphrase }) =>
        restore.mutate({ content: new Blob([`${passphrase}\n`, file]) }),
      )}
    >
      <Notice intent="warning" title="Every company on this server goes back to that moment.">
        People then log in with the passwords that they had at the time.
      </Notice>
      <TextField label="Passphrase of the backup" type="password" {...form.field('passphrase')} />
    </FormDialog>
  );
}
