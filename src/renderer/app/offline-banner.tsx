import { Text } from '@fluentui/react-components';
import { CloudOffRegular } from '@fluentui/react-icons';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { command } from '../api/desktop.ts';
import { BusyButton } from '../components/buttons.tsx';
import { dateTime } from '../components/format.ts';
import { Row } from '../components/layout.tsx';
import { TimeAgo } from '../components/time-ago.tsx';
import { Banner } from './banners.tsx';

export function OfflineBanner({ syncedAt }: { syncedAt: number | null }): ReactElement {
  const retry = useMutation({ mutationFn: () => command('catchUp', {}) });
  return (
    <Banner label="Offline" tone="warning">
      <Row grow>
        <CloudOffRegular fontSize={16} />
        <Text size={200}>
          <strong>The team server cannot be reached.</strong>{' '}
          {syncedAt === null ? (
            'The copy on this computer is not complete.'
          ) : (
            <>
              Showing the copy from <TimeAgo time={new Date(syncedAt).toISOString()} /> (
              {dateTime(syncedAt)}).
            </>
          )}{' '}
          Changes need the server.
        </Text>
      </Row>
      <BusyButton size="small" busy={retry.isPending} onClick={() => retry.mutate()}>
        Retry
      </BusyButton>
    </Banner>
  );
}
