import { ArrowDownloadRegular } from '@fluentui/react-icons';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { exportSweeperCsv } from '../../../shared/contract/sweeper.ts';
import { call, hasCode } from '../../api/call.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { saveFile } from '../../components/save-file.ts';
import { useNotify } from '../../components/use-notify.tsx';

const TIMEOUT_MS = 30_000;

/** One domain's findings, or all. */
export function ExportButton({ domain }: { domain?: string }): ReactElement {
  const companyId = useSession().company.id;
  const { notify, notifyError } = useNotify();
  const download = useMutation({
    mutationFn: () =>
      call(exportSweeperCsv, { domain }, { companyId, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    onSuccess: saveFile,
    onError: (error) => {
      if (hasCode(error, 'UNAUTHENTICATED'))
        notify('error', 'Authentication failed. Please refresh the page and try again.');
      else if (hasCode(error, 'CANCELLED'))
        notify('error', 'The export took over 30 seconds. Please try again.');
      else notifyError(error);
    },
  });
  return (
    <BusyButton
      size="small"
      icon={<ArrowDownloadRegular fontSize={16} />}
      busy={download.isPending}
      onClick={() => download.mutate()}
    >
      {domain ? 'Export CSV' : 'Export all'}
    </BusyButton>
  );
}
