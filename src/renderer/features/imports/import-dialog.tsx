import { Button, Field, Input, makeStyles, Text, tokens } from '@fluentui/react-components';
import { DocumentArrowUpRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { counted } from '../../../shared/counted.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Muted, Stack } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { Notice } from '../../components/states.tsx';
import { useFilePicker } from '../../components/use-file-picker.tsx';
import { FileOutcome } from './file-outcome.tsx';
import { useImports } from './use-imports.ts';

const useStyles = makeStyles({
  target: {
    alignItems: 'center',
    textAlign: 'center',
    padding: tokens.spacingVerticalXL,
    border: `${tokens.strokeWidthThin} dashed ${tokens.colorNeutralStrokeAccessible}`,
    borderRadius: tokens.borderRadiusXLarge,
  },
  icon: { fontSize: tokens.fontSizeHero800, color: tokens.colorBrandForeground1 },
});

export function ImportDialog({
  files,
  onFiles,
  onClose,
}: {
  files: readonly File[];
  onFiles: (files: File[]) => void;
  onClose: () => void;
}): ReactElement {
  const styles = useStyles();
  const { company } = useSession();
  const picker = useFilePicker({ multiple: true }, (...chosen) => onFiles(chosen));
  const [account, setAccount] = useState('');
  const { outcomes, running, start } = useImports();
  const waiting = files.filter(
    (file) => !outcomes.has(file) || outcomes.get(file) instanceof Error,
  );
  const isDone = files.length > 0 && waiting.length === 0;
  const isTried = !running && files.length > 0 && files.every((file) => outcomes.has(file));
  // What needs attention comes first, where it is seen without scrolling.
  const listed = [...waiting, ...files.filter((file) => !waiting.includes(file))];
  if (company.isSample) {
    return (
      <Modal title="Import results" width={560} onClose={onClose}>
        <Notice intent="info" title="The sample company takes no imports.">
          Switch to a company of your own, and drop the file there.
        </Notice>
      </Modal>
    );
  }
  return (
    <Modal
      title="Import results"
      width={560}
      onClose={onClose}
      onSubmit={() => void (running || start(waiting, account))}
      actions={
        <>
          <Button appearance={isDone ? 'primary' : 'secondary'} onClick={onClose}>
            {isDone ? 'Done' : isTried ? 'Close' : 'Cancel'}
          </Button>
          {waiting.length > 0 && (
            <SubscribedButton type="submit" appearance="primary" busy={running !== undefined}>
              {isTried ? 'Try again' : `Import ${counted(waiting.length, 'file')}`}
            </SubscribedButton>
          )}
        </>
      }
    >
      <Stack gap="s" className={styles.target}>
        <DocumentArrowUpRegular className={styles.icon} />
        <Text align="center">Drop files anywhere in Parapet, or</Text>
        <Button disabledFocusable={running !== undefined} onClick={picker.open}>
          Choose files
        </Button>
        <Muted>
          Prowler’s OCSF JSON, the ScubaResults JSON of ScubaGear or ScubaGoggles, or Nuclei’s
          JSONL. Up to 1 GB each.
        </Muted>
        {picker.input}
      </Stack>
      {listed.map((file) => (
        <FileOutcome
          key={files.indexOf(file)}
          file={file}
          isRunning={file === running}
          outcome={outcomes.get(file)}
        />
      ))}
      {waiting.length > 0 && (
        <Field
          label="Account (optional)"
          hint="Only for results that name none, such as Nuclei’s. Give the same one each time."
        >
          <Input value={account} maxLength={200} onChange={(_, { value }) => setAccount(value)} />
        </Field>
      )}
      <Muted>
        A newer file closes only the findings that it shows as passing. Those that it leaves out
        stay as they are.
      </Muted>
    </Modal>
  );
}
