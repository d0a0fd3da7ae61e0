import type { RouteObject } from 'react-router-dom';
import { Loading } from '../components/states.tsx';
import { OPEN_PAGES, SIGNED_OUT_PAGES } from './entry-routes.ts';
import { Only, SignedIn, SignedOut } from './guards.tsx';
import { LEARNING_PAGES } from './learning-routes.tsx';
import { Shell } from './shell.tsx';
import { CrashPage, HomeRedirect, NotFoundPage, RedirectPage } from './standalone-pages.tsx';

const AREA_PAGES = [
  ['cloudSecurity', 'Cloud Security', 'CloudSecurityPage'],
  ['saasSecurity', 'SaaS Security', 'SaasSecurityPage'],
  ['emailSecurity', 'Email Security', 'EmailSecurityPage'],
  ['opportunities', 'All opportunities', 'AllOpportunitiesPage'],
] as const;

const RANSOMWARE_PAGES = [
  ['ransomware-protection', 'OverviewPage'],
  ['ransomware-protection/alerts', 'AlertsPage'],
  ['ransomware-protection/health', 'HealthPage'],
] as const;

/** A route's `handle` is its title in the top bar. */
const SECURITY_PAGES: RouteObject[] = [
  {
    path: 'dashboard',
    handle: 'Dashboard',
    lazy: async () => ({
      Component: (await import('../features/dashboard/dashboard-page.tsx')).DashboardPage,
    }),
  },
  ...AREA_PAGES.map(([path, handle, name]) => ({
    path,
    handle,
    lazy: async () => ({
      Component: (await import('../features/security-areas/area-pages.tsx'))[name],
    }),
  })),
  {
    path: 'identity-access',
    handle: 'Identity & Access',
    lazy: async () => ({
      Component: (await import('../features/identity/identity-page.tsx')).IdentityPage,
    }),
  },
  {
    path: 'sweeper',
    handle: 'Sweeper',
    lazy: async () => ({
      Component: (await import('../features/sweeper/sweeper-page.tsx')).SweeperPage,
    }),
  },
  {
    path: 'assets',
    handle: 'Assets',
    lazy: async () => ({
      Component: (await import('../features/assets/assets-page.tsx')).AssetsPage,
    }),
  },
  {
    path: 'endpoint-health',
    handle: 'Endpoint Health',
    lazy: async () => ({
      Component: (await import('../features/endpoints/endpoint-health-page.tsx'))
        .EndpointHealthPage,
    }),
  },
  ...RANSOMWARE_PAGES.map(([path, name]) => ({
    path,
    handle: 'Ransomware Protection',
    lazy: async () => ({
      Component: (await import('../features/endpoints/ransomware-pages.ts'))[name],
    }),
  })),
  {
    path: 'checklists/:id',
    handle: 'Configuration Assessment',
    lazy: async () => ({
      Component: (await import('../features/checklists/checklist-page.tsx')).ChecklistPage,
    }),
  },
  {
    path: 'frameworks',
    handle: 'Frameworks',
    lazy: async () => ({
      Component: (await import('../features/frameworks/frameworks-page.tsx')).FrameworksPage,
    }),
  },
  {
    path: 'changes',
    handle: 'What changed',
    lazy: async () => ({
      Component: (await import('../features/changes/changes-page.tsx')).ChangesPage,
    }),
  },
  {
    path: 'mock',
    handle: 'Sample company',
    lazy: async () => ({
      Component: (await import('../features/settings/sample-page.tsx')).SamplePage,
    }),
  },
];

const MEMBER_PAGES: RouteObject[] = [
  { index: true, Component: HomeRedirect },
  { element: <Only who="seesSecurity" />, children: SECURITY_PAGES },
  {
    // An admin who is not a provider yet learns there how to become one.
    element: <Only who="isOwnAdmin" />,
    children: [
      {
        path: 'companies',
        handle: 'Companies',
        lazy: async () => ({
          Component: (await import('../features/portfolio/portfolio-page.tsx')).PortfolioPage,
        }),
      },
    ],
  },
  {
    element: <Only who="isAdmin" />,
    children: [
      {
        path: 'management',
        handle: 'Management',
        lazy: async () => ({
          Component: (await import('../features/management/management-page.tsx')).ManagementPage,
        }),
      },
    ],
  },
  ...LEARNING_PAGES,
  {
    element: <Only who="seesTrust" />,
    children: [
      {
        path: 'trust',
        handle: 'Trust',
        lazy: async () => ({
          Component: (await import('../features/trust/trust-page.tsx')).TrustPage,
        }),
      },
    ],
  },
  {
    element: <Only who="seesSettings" />,
    children: [
      {
        path: 'setting',
        handle: 'Settings',
        lazy: async () => ({
          Component: (await import('../features/settings/settings-page.tsx')).SettingsPage,
        }),
      },
    ],
  },
];

export const ROUTE_TABLE: RouteObject[] = [
  {
    ErrorBoundary: CrashPage,
    hydrateFallbackElement: <Loading label="Loading" />,
    children: [
      {
        Component: SignedIn,
        // The inner boundary keeps the menu in place when one page fails.
        children: [
          { Component: Shell, children: [{ ErrorBoundary: CrashPage, children: MEMBER_PAGES }] },
        ],
      },
      { Component: SignedOut, children: SIGNED_OUT_PAGES },
      ...OPEN_PAGES,
      { path: 'redirect', Component: RedirectPage },
      { path: '*', Component: NotFoundPage },
    ],
  },
];
