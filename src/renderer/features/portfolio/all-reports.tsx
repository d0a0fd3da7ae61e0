import { Button, Checkbox, ProgressBar } from '@fluentui/react-components';
import { DocumentPdfRegular } from '@fluentui/react-icons';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Client } from '../../../shared/contract/portfolio.ts';
import { getReportPdf } from '../../../shared/contract/reports.ts';
import { counted } from '../../../shared/counted.ts';
import { fileNamer } from '../../../shared/domain/file-names.ts';
import { dayOf } from '../../../shared/domain/time.ts';
import { errorMessage } from '../../../shared/error-message.ts';
import { call, hasCode } from '../../api/call.ts';
import { number } from '../../components/format.ts';
import { Muted, Stack } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { saveFile } from '../../components/save-file.ts';
import { useNotify } from '../../components/use-notify.tsx';

/** Saves one ZIP, and answers with the clients that it lacks. Each request is short. */
async function saveReports(
  clients: readonly Client[],
  names: 'shown' | 'hidden',
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<string[]> {
  const files: Record<string, Uint8Array> = {};
  const leftOut: string[] = [];
  const nameOf = fileNamer();
  for (const [at, { id, name }] of clients.entries()) {
    onProgress(at);
    try {
      const { content } = await call(getReportPdf, { names }, { companyId: id, signal });
      files[nameOf(`${name}.pdf`)] = content;
    } catch (error) {
      if (signal.aborted || hasCode(error, 'UNREACHABLE') || hasCode(error, 'UNAUTHENTICATED')) {
        throw error;
      }
      leftOut.push(`${name}: ${errorMessage(error)}`);
    }
  }
  if (leftOut.length === clients.length) throw new Error(`No report was made. ${leftOut[0]}`);
  if (leftOut.length > 0) files['Left out.txt'] = new TextEncoder().encode(leftOut.join('\r\n'));
  const { zipSync } = await import('fflate');
  saveFile({
    fileName: `security-reports-${dayOf(Date.now())}.zip`,
    contentType: 'application/zip',
    content: zipSync(files, { level: 0 }),
  });
  return leftOut;
}

export function AllReportsButton({ clients }: { clients: readonly Client[] }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={<DocumentPdfRegular />} onClick={() => setOpen(true)}>
        Reports
      </Button>
      {isOpen && <ReportsDialog shown={clients} onClose={() => setOpen(false)} />}
    </>
  );
}

function ReportsDialog({
  shown,
  onClose,
}: {
  shown: readonly Client[];
  onClose: () => void;
}): ReactElement {
  const { notify } = useNotify();
  // The list behind the dialog goes on refreshing.
  const [clients] = useState(shown);
  const [showsNames, setShowsNames] = useState(true);
  const [done, setDone] = useState(0);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const save = useMutation({
    mutationFn: () => {
      running.current = new AbortController();
      return saveReports(clients, showsNames ? 'shown' : 'hidden', running.current.signal, setDone);
    },
    onSuccess: (leftOut) => {
      const saved = `Saved ${counted(clients.length - leftOut.length, 'report')}.`;
      if (leftOut.length === 0) notify('success', saved);
      else
        notify('warning', saved, `The ZIP says why it lacks ${counted(leftOut.length, 'client')}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Reports for ${counted(clients.length, 'client')}`}
      width={472}
      submitLabel="Download"
      busy={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() => save.mutate()}
    >
      <div>
        One ZIP with a PDF for each client in the list, under your name and logo and theirs.
      </div>
      <Checkbox
        label="Name assets and accounts"
        checked={showsNames}
        disabled={save.isPending}
        onChange={(_, { checked }) => setShowsNames(checked === true)}
      />
      {save.isPending && (
        <Stack gap="xs">
          <ProgressBar aria-label="Reports made" thickness="large" value={done / clients.length} />
          <Muted>
            {number(done)} of {number(clients.length)} made
          </Muted>
        </Stack>
      )}
    </FormDialog>
  );
}
