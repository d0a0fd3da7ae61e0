import { Button, Checkbox, Link } from '@fluentui/react-components';
import { ArrowDownloadRegular, ArrowUploadRegular } from '@fluentui/react-icons';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  getClientTemplate,
  IMPORT_LIMITS,
  importClients,
  previewClientImport,
} from '../../../shared/contract/client-import.ts';
import { listClients } from '../../../shared/contract/portfolio.ts';
import type { RouteInput, RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { call } from '../../api/call.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton, CopyButton } from '../../components/buttons.tsx';
import { base64Of } from '../../components/file-content.ts';
import { number } from '../../components/format.ts';
import { inviteUrl, UnsharedNotice } from '../../components/invite-notes.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { saveFile } from '../../components/save-file.ts';
import { ErrorNotice, Notice } from '../../components/states.tsx';
import { useDownload } from '../../components/use-download.ts';
import { useFilePicker } from '../../components/use-file-picker.tsx';
import { ImportRows } from './import-rows.tsx';

type Upload = Required<RouteInput<typeof importClients>>;

const WIDTH = 760;

/** One byte more than the server takes, so that it names what is wrong with a huge file. */
const BYTES_SENT = IMPORT_LIMITS.megabytes * 2 ** 20 + 1;

export function ImportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const companyId = useSession().company.id;
  const [invitesAdmins, setInvitesAdmins] = useState(true);
  const template = useDownload(getClientTemplate);
  const commit = useCompanyMutation(importClients, { refreshes: [listClients] });
  const preview = useMutation({
    mutationFn: async ({ file, invites }: { file: File; invites: boolean }) => {
      const content = await base64Of(file.slice(0, BYTES_SENT));
      const upload: Upload = { fileName: file.name, content, invitesAdmins: invites };
      return { upload, ...(await call(previewClientImport, upload, { companyId })) };
    },
    onMutate: () => commit.reset(),
  });
  const picker = useFilePicker({ 'aria-label': 'Client list' }, (file) =>
    preview.mutate({ file, invites: invitesAdmins }),
  );
  if (commit.data) return <ImportResult {...commit.data} onClose={onClose} />;

  const file = preview.variables?.file;
  const rows = preview.data?.rows ?? [];
  const good = rows.filter(({ problem }) => problem === null);
  const invited = good.filter(({ adminEmail }) => adminEmail !== null).length;
  const error = commit.error ?? preview.error;
  return (
    <Modal
      title="Import clients"
      width={WIDTH}
      onClose={onClose}
      onSubmit={() => {
        if (preview.data && good.length > 0 && !commit.isPending)
          commit.mutate(preview.data.upload);
      }}
      notice={error && <ErrorNotice error={error} />}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <BusyButton
            type="submit"
            appearance="primary"
            busy={commit.isPending}
            disabled={good.length === 0}
          >
            {good.length > 0 ? `Import ${counted(good.length, 'client')}` : 'Import'}
          </BusyButton>
        </>
      }
    >
      <div>
        A CSV file with each client&apos;s name and, if you like, the email of its admin. At most{' '}
        {number(IMPORT_LIMITS.rows)} clients and {IMPORT_LIMITS.megabytes} MB.{' '}
        <Link inline onClick={() => template.mutate({})}>
          Download a template
        </Link>
      </div>
      <Row wrap gap="m">
        <BusyButton busy={preview.isPending} icon={<ArrowUploadRegular />} onClick={picker.open}>
          {file ? 'Choose another file' : 'Choose a file'}
        </BusyButton>
        {file && <Muted>{file.name}</Muted>}
        {picker.input}
      </Row>
      {file &&
        (!invitesAdmins || preview.isPending || rows.some(({ adminEmail }) => adminEmail)) && (
          <Checkbox
            label="Invite each listed email as that client's admin"
            checked={invitesAdmins}
            onChange={() => {
              setInvitesAdmins(!invitesAdmins);
              preview.mutate({ file, invites: !invitesAdmins });
            }}
          />
        )}
      {invited > 0 && <UnsharedNotice invitee="ADMIN" />}
      {preview.data && (
        <Stack gap="s">
          <Notice
            intent={good.length === rows.length ? 'success' : 'warning'}
            title={`${number(good.length)} of ${counted(rows.length, 'row')} can be imported.`}
          >
            {preview.data.reading}
          </Notice>
          <ImportRows rows={rows} />
        </Stack>
      )}
    </Modal>
  );
}

function ImportResult({
  added,
  rows,
  onClose,
}: RouteOutput<typeof importClients> & { onClose: () => void }): ReactElement {
  const left = rows.filter(({ problem }) => problem !== null);
  const mailed = added.filter(({ adminInvite }) => adminInvite?.mail.isSent).length;
  const mailError = added.find(({ adminInvite }) => adminInvite?.mail.error)?.adminInvite?.mail
    .error;
  const links = added.flatMap(({ name, adminInvite: invite }) =>
    invite?.link ? [`For ${invite.email} (${name}): ${inviteUrl(invite.link)}`] : [],
  );
  return (
    <Modal
      title={`Imported ${counted(added.length, 'client')}`}
      width={WIDTH}
      onClose={onClose}
      actions={
        <Button appearance="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <div>
        {mailed > 0 && `Mailed ${counted(mailed, 'invite')}. `}Open each client to connect its
        accounts.
      </div>
      {links.length > 0 && (
        <Stack gap="s">
          <Notice
            intent="warning"
            title={`Pass on ${counted(links.length, 'invite link')} yourself.`}
          >
            {mailError ?? 'This server sends no mail.'} Each works once, for seven days, and is not
            shown again.
          </Notice>
          <Row>
            <Button icon={<ArrowDownloadRegular />} onClick={() => saveLinks(links)}>
              Download the links
            </Button>
            <CopyButton label="Copy the links" text={links.join('\n')} />
          </Row>
        </Stack>
      )}
      {left.length > 0 && (
        <Stack gap="s">
          <div>
            Left out: {counted(left.length, 'row')}. Mend them and import the same file again.
          </div>
          <ImportRows rows={left} />
        </Stack>
      )}
    </Modal>
  );
}

function saveLinks(lines: string[]): void {
  const content = new TextEncoder().encode(lines.join('\r\n'));
  saveFile({ fileName: 'invite-links.txt', contentType: 'text/plain', content });
}
