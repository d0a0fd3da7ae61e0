import type { RouteObject } from 'react-router-dom';
import { Loading } from '../components/states.tsx';
import { Only, SignedIn, SignedOut } from './guards.tsx';
import { Shell } from './shell.tsx';
import { CrashPage, HomeRedirect, NotFoundPage, RedirectPage } from './standalone-pages.tsx';

const settings = (): Promise<typeof import('../features/settings/settings-page.tsx')> =>
  import('../features/settings/settings-page.tsx');

/** A route's `handle` is its title in the top bar. */
const SECURITY_PAGES: RouteObject[] = [
  {
    path: 'dashboard',
    handle: 'Dashboard',
    lazy: async () => ({
      Component: (await import('../features/dashboard/dashboard-page.tsx')).DashboardPage,
    }),
  },
  {
    path: 'cloudSecurity',
    handle: 'Cloud Security',
    lazy: async () => ({
      Component: (await import('../features/cloud-security/cloud-security-page.tsx'))
        .CloudSecurityPage,
    }),
  },
  {
    path: 'mock',
    handle: 'Sample company',
    lazy: async () => ({ Component: (await settings()).SamplePage }),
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
  { element: <Only who="isAdmin" />, children: [] },
  { element: <Only who="seesTasks" />, children: [] },
  { element: <Only who="seesTrust" />, children: [] },
  {
    element: <Only who="seesSettings" />,
    children: [
      {
        path: 'setting',
        handle: 'My Account',
        lazy: async () => ({ Component: (await settings()).SettingsPage }),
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
      {
        Component: SignedOut,
        children: [
          {
            path: 'login',
            lazy: async () => ({
              Component: (await import('../features/auth/login-page.tsx')).LoginPage,
            }),
          },
        ],
      },
      { path: 'redirect', Component: RedirectPage },
      { path: '*', Component: NotFoundPage },
    ],
  },
];
