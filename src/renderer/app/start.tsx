import { FluentProvider, makeStyles, Toaster, tokens } from '@fluentui/react-components';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode, useEffect, type ReactElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router-dom';
import { isDesktop, watchDesktop } from '../api/desktop.ts';
import { queryClient } from '../api/query-client.ts';
import { useMember } from '../api/session.ts';
import { PHONE } from '../components/layout.tsx';
import { useTheme } from '../components/theme.ts';
import { captureSetupCode } from '../features/auth/setup-code.ts';
import { AppBanners } from './banners.tsx';
import { ROUTE_TABLE } from './routes.tsx';

const useStyles = makeStyles({
  app: { minHeight: '100dvh', backgroundColor: tokens.colorNeutralBackground3 },
  // Above the other portals, or a drawer that opened later would cover them.
  toasts: {
    zIndex: 1_000_001,
    // A stack would cover half of a phone's screen, so only the latest shows.
    [PHONE]: {
      '& .fui-ToastContainer:has(~ .fui-ToastContainer)': {
        position: 'absolute',
        visibility: 'hidden',
      },
    },
  },
});

export function start(): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('index.html has no #root element.');
  captureSetupCode();
  watchDesktop();
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Themed>
          {isDesktop && <SignedOutBanners />}
          <RouterProvider router={createBrowserRouter(ROUTE_TABLE)} />
        </Themed>
      </QueryClientProvider>
    </StrictMode>,
  );
}

/** Once someone is logged in, the shell has a place for them. */
function SignedOutBanners(): ReactElement | null {
  return useMember().data ? null : <AppBanners />;
}

function Themed({ children }: { children: ReactNode }): ReactElement {
  const styles = useStyles();
  const { theme, isDark } = useTheme();
  useEffect(() => {
    // Scroll bars and the date picker follow this, not the tokens.
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  }, [isDark]);
  return (
    <FluentProvider theme={theme}>
      <div className={styles.app}>{children}</div>
      <Toaster position="bottom-start" limit={3} mountNode={{ className: styles.toasts }} />
    </FluentProvider>
  );
}
