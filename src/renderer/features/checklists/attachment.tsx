import { Link } from '@fluentui/react-components';
import { AttachRegular } from '@fluentui/react-icons';
import { useRef, type ReactElement } from 'react';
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
import { Muted, Row } from '../../components/layout.tsx';
import { saveFile } from '../../components/save-file.ts';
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
  const picker = useRef<HTMLInputElement>(null);
  const refreshes = [getChecklist];
  const upload = useCompanyMutation(setChecklistAttachment, { refreshes, onError });
  const download = useCompanyMutation(getChecklistAttachment, { onSuccess: saveFile, onError });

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
        <Muted>{Math.ceil(attachment.bytes / 1024)} KB</Muted>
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
      <input
        ref={picker}
        hidden
        type="file"
        accept=".png,.jpg,.jpeg,.pdf"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) attach(file).catch(onError);
          // So that the same file can be chosen again.
          target.value = '';
        }}
      />
      <BusyButton
        size="small"
        disabled={isReadOnly}
        busy={upload.isPending}
        icon={<AttachRegular fontSize={16} />}
        onClick={() => picker.current?.click()}
      >
        Attach a file
      </BusyButton>
      <Muted>PNG, JPEG or PDF, up to {LARGEST_ATTACHMENT_MB} MB</Muted>
    </Row>
  );
}
