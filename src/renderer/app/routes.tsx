import type { RouteObject } from 'react-router-dom';
import { Loading } from '../components/states.tsx';
import { OPEN_PAGES, SIGNED_OUT_PAGES } from './entry-routes.ts';
import { SignedIn, SignedOut } from './guards.tsx';
import { MEMBER_PAGES } from './member-routes.tsx';
import { Shell } from './shell.tsx';
import { CrashPage, NotFoundPage, RedirectPage } from './standalone-pages.tsx';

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
