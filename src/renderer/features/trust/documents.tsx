import { ArrowUploadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  deleteTrustDocument,
  DOCUMENT_FORMATS,
  getTrustDocument,
  getTrustReport,
  LARGEST_DOCUMENT_MB,
  MOST_DOCUMENTS,
  uploadTrustDocument,
  type TrustDocument,
  type TrustReport,
} from '../../../shared/contract/trust.ts';
import { fileNamer } from '../../../shared/domain/file-names.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { BusyButton, SubscribedButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { dateTime, fileSize } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Panel } from '../../components/layout.tsx';
import { saveFile } from '../../components/save-file.ts';
import { useFilePicker } from '../../components/use-file-picker.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const ACCEPTED = ['jpg', ...DOCUMENT_FORMATS].map((format) => `.${format}`).join(',');

export function DocumentsPanel({ report }: { report: TrustReport }): ReactElement {
  const { notify, notifyError } = useNotify();
  const picker = useFilePicker({ accept: ACCEPTED }, add);
  const upload = useCompanyMutation(uploadTrustDocument, {
    refreshes: [getTrustReport],
    onSuccess: ({ name }) => notify('success', `Added ${name} to the report.`),
    onError: notifyError,
  });
  function add(file: File): void {
    if (file.size <= LARGEST_DOCUMENT_MB * 2 ** 20)
      upload.mutate({ name: file.name, content: file });
    else notify('error', `${file.name} is larger than ${LARGEST_DOCUMENT_MB} MB.`);
  }
  return (
    <Panel
      title="Documents"
      aside={
        <SubscribedButton
          busy={upload.isPending}
          icon={<ArrowUploadRegular />}
          onClick={picker.open}
        >
          Upload
        </SubscribedButton>
      }
    >
      {picker.input}
      <DocumentList report={report} mayDelete />
      <Muted>
        Every reader can download them. Up to {MOST_DOCUMENTS} files of {LARGEST_DOCUMENT_MB} MB:{' '}
        {DOCUMENT_FORMATS.join(', ').toUpperCase()}.
      </Muted>
    </Panel>
  );
}

export function DocumentList({
  report,
  mayDelete = false,
}: {
  report: TrustReport;
  mayDelete?: boolean;
}): ReactElement {
  return (
    <ItemList label="Documents" items={report.documents} pageSize={10} empty="No documents yet.">
      {(document) => (
        <DocumentItem
          key={document.id}
          {...document}
          reportId={report.companyId}
          mayDelete={mayDelete}
        />
      )}
    </ItemList>
  );
}

function DocumentItem({
  id: documentId,
  name,
  bytes,
  uploadedBy,
  uploadedAt,
  reportId,
  mayDelete,
}: TrustDocument & { reportId: string; mayDelete: boolean }): ReactElement {
  const download = useCompanyMutation(getTrustDocument, {
    // The name in the header keeps only ASCII.
    onSuccess: (file) => saveFile({ ...file, fileName: fileNamer()(name) }),
    onError: useNotify().notifyError,
  });
  return (
    <Item title={name} detail={`${fileSize(bytes)} · ${uploadedBy}, ${dateTime(uploadedAt)}`}>
      <BusyButton
        size="small"
        aria-label={`Download ${name}`}
        busy={download.isPending}
        onClick={() => download.mutate({ id: reportId, documentId })}
      >
        Download
      </BusyButton>
      {mayDelete && (
        <ConfirmButton
          verb="Delete"
          subject={name}
          route={deleteTrustDocument}
          input={{ documentId }}
          refreshes={[getTrustReport]}
        >
          Readers can no longer download it.
        </ConfirmButton>
      )}
    </Item>
  );
}
