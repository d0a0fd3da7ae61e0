import { makeStyles, tokens } from '@fluentui/react-components';
import { lazy, Suspense, type ReactElement } from 'react';
import { Outlet, useLocation } from 'react-router-dom';
import { useScanWatcher } from '../api/accounts.ts';
import { isDesktop } from '../api/desktop.ts';
import { needsOnboarding, useSession } from '../api/session.ts';
import { InfoModal } from '../components/info-modal.tsx';
import { PHONE, PHONE_QUERY } from '../components/layout.tsx';
import { Loading } from '../components/states.tsx';
import { useMediaQuery } from '../components/use-media-query.ts';
import { Assistant } from '../features/assistant/assistant.tsx';
import { HelpHint } from '../features/help/help.tsx';
import { ImportDrop } from '../features/imports/import-drop.tsx';
import { AppBanners, CompanyBanners } from './banners.tsx';
import { CompanySwitch } from './company-switch.tsx';
import { lazyOverlay } from './lazy-overlay.tsx';
import { SideMenu } from './menu.tsx';
import { StaleBanner } from './stale-banner.tsx';
import { TopBar } from './top-bar.tsx';

const FindingOverlays = lazyOverlay(
  ['opportunity', 'asset', 'fix'],
  async () => (await import('../features/findings/finding-overlays.tsx')).FindingOverlays,
);
const ConnectorOverlays = lazy(async () => ({
  default: (await import('../features/connectors/connector-overlays.tsx')).ConnectorOverlays,
}));
const ChecklistsOverlay = lazyOverlay(
  ['checklists'],
  async () => (await import('../features/checklists/checklists-drawer.tsx')).ChecklistsOverlay,
);

const DesktopLink = lazy(async () => ({
  default: (await import('./desktop-link.tsx')).DesktopLink,
}));
const DesktopMenu = lazy(async () => ({
  default: (await import('./desktop-menu.tsx')).DesktopMenu,
}));
const Onboarding = lazy(async () => ({
  default: (await import('../features/onboarding/onboarding.tsx')).Onboarding,
}));

const useStyles = makeStyles({
  shell: { display: 'flex', height: '100dvh' },
  column: { display: 'flex', flexDirection: 'column', flex: '1 1 0', minWidth: 0 },
  main: { flexGrow: 1, overflowY: 'auto', position: 'relative' },
  page: {
    maxWidth: '1480px',
    margin: '0 auto',
    padding: tokens.spacingHorizontalXL,
    [PHONE]: { padding: tokens.spacingHorizontalM },
  },
});

export function Shell(): ReactElement {
  const session = useSession();
  return (
    <>
      {needsOnboarding(session) ? (
        <Suspense fallback={<Loading label="Loading" />}>
          <AppBanners />
          <Onboarding />
        </Suspense>
      ) : (
        <Workspace />
      )}
      {session.seesSecurity && (
        <Suspense>
          <FindingOverlays />
          <ConnectorOverlays />
          <ChecklistsOverlay />
        </Suspense>
      )}
    </>
  );
}

function Workspace(): ReactElement {
  const styles = useStyles();
  const isPhone = useMediaQuery(PHONE_QUERY);
  const { pathname } = useLocation();
  const { company, seesSecurity } = useSession();
  useScanWatcher();
  return (
    <div className={styles.shell}>
      {!isPhone && <SideMenu />}
      <div className={styles.column}>
        <TopBar isPhone={isPhone} />
        <AppBanners />
        <CompanyBanners isPhone={isPhone} />
        <Suspense>{isDesktop ? <DesktopLink /> : <StaleBanner />}</Suspense>
        {/* The key starts each page at its top. */}
        <main key={pathname} className={styles.main}>
          <div className={styles.page}>
            <HelpHint />
            <Outlet />
          </div>
        </main>
      </div>
      {seesSecurity && <Assistant key={company.id} />}
      {seesSecurity && <ImportDrop />}
      <CompanySwitch />
      <Suspense>{isDesktop && <DesktopMenu />}</Suspense>
      <InfoModal />
    </div>
  );
}
