import { Link } from '@fluentui/react-components';
import { AttachRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  getChecklist,
  getChecklistAttachment,
  LARGEST_ATTACHMENT_MB,
  setChecklistAttachment,
  type ChecklistItem,
} from '../../../shared/contract/checklists.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { base64Of } from '../../components/file-content.ts';
import { fileSize } from '../../components/format.ts';
import { Muted, Row } from '../../components/layout.tsx';
import { useDownload } from '../../components/use-download.ts';
import { useFilePicker } from '../../components/use-file-picker.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import type { ItemAddress } from './use-draft.ts';

export function Attachment({
  address,
  attachment,
  isReadOnly,
}: Pick<ChecklistItem, 'attachment'> & {
  address: ItemAddress;
  isReadOnly: boolean;
}): ReactElement {
  const { notifyError: onError } = useNotify();
  const picker = useFilePicker(
    { accept: '.png,.jpg,.jpeg,.pdf' },
    (file) => void attach(file).catch(onError),
  );
  const refreshes = [getChecklist];
  const upload = useCompanyMutation(setChecklistAttachment, { refreshes, onError });
  const download = useDownload(getChecklistAttachment);

  async function attach(file: File): Promise<void> {
    if (file.size > LARGEST_ATTACHMENT_MB * 2 ** 20) {
      throw new Error(`A file may be at most ${LARGEST_ATTACHMENT_MB} MB.`);
    }
    upload.mutate({ ...address, file: { name: file.name, content: await base64Of(file) } });
  }

  if (attachment) {
    return (
      <Row wrap>
        <Link onClick={() => download.mutate(address)}>{attachment.name}</Link>
        <Muted>{fileSize(attachment.bytes)}</Muted>
        {!isReadOnly && (
          <ConfirmButton
            verb="Remove"
            subject={attachment.name}
            route={setChecklistAttachment}
            input={{ ...address, file: null }}
            refreshes={refreshes}
          >
            The file is deleted. The answer stays as it is.
          </ConfirmButton>
        )}
      </Row>
    );
  }
  return (
    <Row wrap>
      {picker.input}
      <BusyButton
        size="small"
        disabled={isReadOnly}
        busy={upload.isPending}
        icon={<AttachRegular fontSize={16} />}
        onClick={picker.open}
      >
        Attach a file
      </BusyButton>
      <Muted>PNG, JPEG or PDF, up to {LARGEST_ATTACHMENT_MB} MB</Muted>
    </Row>
  );
}
