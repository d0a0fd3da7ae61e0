import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { command, onDesktopEvent, useDesktopStatus } from '../api/desktop.ts';
import { useSession } from '../api/session.ts';
import { inAppPath } from '../components/in-app-path.ts';
import { OfflineBanner } from './offline-banner.tsx';
import { StaleBanner } from './stale-banner.tsx';

/** Goes where the main process asks, as on a click on a notification, and says when offline. */
export function DesktopLink(): ReactElement {
  const { company, switchCompany } = useSession();
  const team = useDesktopStatus()?.team;

  const follow = useEffectEvent(async () => {
    const destination = await command('takeDestination', {});
    if (!destination) return;
    const { companyId = company.id, path } = destination;
    const whole = inAppPath(path.startsWith('?') ? location.pathname + path : path);
    switchCompany(companyId, whole ?? undefined);
  });
  useEffect(() => {
    void follow();
    return onDesktopEvent(({ type }) => {
      if (type === 'destination') void follow();
    });
  }, []);

  return team?.isOffline ? <OfflineBanner syncedAt={team.syncedAt} /> : <StaleBanner />;
}
