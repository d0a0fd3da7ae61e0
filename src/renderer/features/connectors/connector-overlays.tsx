import { lazy, Suspense, useEffect, type ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { connectorOf } from '../../components/accounts/connectors.tsx';
import { connectDialog, connectorsDrawer } from '../../components/overlay-params.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { takeSlackFlag } from './slack-directory.tsx';
import { useIntegrationEvents } from './use-integration-events.ts';

const Connect = lazy(async () => ({ default: (await import('./connect-flow.tsx')).Connect }));
const ConnectorsDrawer = lazy(async () => ({
  default: (await import('./connectors-drawer.tsx')).ConnectorsDrawer,
}));

export function ConnectorOverlays(): ReactElement {
  const { params, replace } = useUrlState();
  const { isSample } = useSession().company;
  const connector = connectorOf(params.get('connect'));
  useIntegrationEvents();
  useEffect(() => {
    if (isSample) return undefined;
    // After the redirects that lead to the first page, which would drop the dialog from the address.
    const timer = setTimeout(
      () => takeSlackFlag() && replace({ ...connectDialog('SLACK'), start: 'now' }),
    );
    return () => clearTimeout(timer);
  });
  return (
    <>
      <Suspense>
        {params.has('connectors') && (
          <ConnectorsDrawer onClose={() => replace(connectorsDrawer(null))} />
        )}
      </Suspense>
      <Suspense>
        {connector && (
          <Connect platform={connector.platform} onClose={() => replace(connectDialog(null))} />
        )}
      </Suspense>
    </>
  );
}
