import { Button, Text } from '@fluentui/react-components';
import { CloudOffRegular } from '@fluentui/react-icons';
import { notifyManager, type Query } from '@tanstack/react-query';
import { useEffect, useSyncExternalStore, type ReactElement } from 'react';
import { queryClient } from '../api/query-client.ts';
import { dateTime } from '../components/format.ts';
import { Row } from '../components/layout.tsx';
import { Banner } from './banners.tsx';

const RETRY_EVERY = 10_000;

/** Says when what is on screen could not be refreshed, and keeps trying. */
export function StaleBanner(): ReactElement | null {
  const failed = useSyncExternalStore(
    onCacheChange,
    () =>
      queryClient.getQueryCache().findAll({ type: 'active', predicate: isKeptAfterError })[0]
        ?.state,
  );
  const isStale = failed !== undefined;
  useEffect(() => {
    if (!isStale) return undefined;
    const timer = setInterval(retry, RETRY_EVERY);
    return () => clearInterval(timer);
  }, [isStale]);
  if (!failed) return null;
  return (
    <Banner label="Out of date" tone="warning">
      <Row grow>
        <CloudOffRegular fontSize={16} />
        <Text size={200}>
          <strong>{failed.error?.message}</strong> Showing what was loaded at{' '}
          {dateTime(failed.dataUpdatedAt)}.
        </Text>
      </Row>
      <Button size="small" onClick={retry}>
        Retry
      </Button>
    </Banner>
  );
}

function onCacheChange(listener: () => void): () => void {
  return queryClient.getQueryCache().subscribe(notifyManager.batchCalls(listener));
}

function isKeptAfterError({ state }: Query): boolean {
  return state.status === 'error' && state.data !== undefined;
}

function retry(): void {
  void queryClient.refetchQueries({
    type: 'active',
    predicate: ({ state }) => state.status === 'error',
  });
}
