import { ProgressBar, Text } from '@fluentui/react-components';
import { ArrowSyncRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  cancelClientScans,
  listClients,
  scanClients,
  type Client,
} from '../../../shared/contract/portfolio.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { BusyButton, SubscribedButton } from '../../components/buttons.tsx';
import { number } from '../../components/format.ts';
import { Row, Stack, Surface } from '../../components/layout.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function scansLeft(clients: readonly Client[]): number {
  return clients.reduce((sum, { posture }) => sum + (posture?.scanning ?? 0), 0);
}

export function useScanClients(): ReturnType<typeof useCompanyMutation<typeof scanClients>> {
  const { notify, notifyError } = useNotify();
  return useCompanyMutation(scanClients, {
    refreshes: [listClients],
    onSuccess: ({ clients, accounts, skipped }) =>
      notify(
        accounts > 0 ? 'success' : 'warning',
        accounts > 0
          ? `Started scanning ${counted(accounts, 'account')} of ${counted(clients, 'client')}.`
          : 'There is no account to scan.',
        skipped > 0
          ? `Left out, as their plan or subscription allows no scan: ${counted(skipped, 'client')}.`
          : undefined,
      ),
    onError: notifyError,
  });
}

export function ScanAllButton({
  clients,
  isAll,
}: {
  clients: readonly Client[];
  isAll: boolean;
}): ReactElement {
  const scan = useScanClients();
  return (
    <SubscribedButton
      busy={scan.isPending}
      icon={<ArrowSyncRegular />}
      onClick={() => scan.mutate({ clientIds: isAll ? undefined : clients.map(({ id }) => id) })}
    >
      {isAll ? 'Scan all' : `Scan ${counted(clients.length, 'client')}`}
    </SubscribedButton>
  );
}

/** Counts from the most scans that were seen waiting, whoever started them. */
export function ScanAllProgress({ clients }: { clients: readonly Client[] }): ReactElement | null {
  const left = scansLeft(clients);
  const [total, setTotal] = useState(left);
  const cancel = useCompanyMutation(cancelClientScans, {
    refreshes: [listClients],
    onError: useNotify().notifyError,
  });
  if (left > total || (left === 0 && total > 0)) setTotal(left);
  if (left === 0) return null;
  const done = Math.max(total - left, 0);
  return (
    <Surface>
      <Row gap="l">
        <Stack gap="s" grow>
          <Text aria-live="polite">
            Scanning: {number(done)} of {counted(total, 'account')} done
          </Text>
          <ProgressBar
            aria-label="Scan progress"
            thickness="large"
            value={done > 0 ? done / total : undefined}
          />
        </Stack>
        <BusyButton busy={cancel.isPending} onClick={() => cancel.mutate({})}>
          Cancel scans
        </BusyButton>
      </Row>
    </Surface>
  );
}
