import { Button, makeStyles, Text } from '@fluentui/react-components';
import { ErrorCircleRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Navigate, useLocation, useRouteError, useSearchParams } from 'react-router-dom';
import { useSession } from '../api/session.ts';
import { inAppPath } from '../components/in-app-path.ts';
import { Muted, Stack } from '../components/layout.tsx';
import { AppLink } from '../components/links.tsx';
import { EmptyState } from '../components/states.tsx';

const useStyles = makeStyles({
  page: { display: 'grid', placeContent: 'center', justifyItems: 'center', minHeight: '80dvh' },
});

/** Keeps the query, which can name a drawer. */
export function HomeRedirect(): ReactElement {
  return (
    <Navigate to={{ pathname: useSession().homePath, search: useLocation().search }} replace />
  );
}

export function RedirectPage(): ReactElement {
  const [params] = useSearchParams();
  return <Navigate to={inAppPath(params.get('path')) ?? '/'} replace />;
}

export function NotFoundPage(): ReactElement {
  const styles = useStyles();
  const [params] = useSearchParams();
  const path = inAppPath(params.get('path'));
  if (path) return <Navigate to={path} replace />;
  return (
    <main className={styles.page}>
      <title>Page not found · Parapet</title>
      <Text as="h1" size={600} weight="semibold">
        404 PAGE NOT FOUND
      </Text>
      <AppLink to="/">Go to the start page</AppLink>
    </main>
  );
}

export function CrashPage(): ReactElement {
  const error = useRouteError();
  return (
    <div role="alert">
      <EmptyState
        icon={ErrorCircleRegular}
        title="This page could not be shown"
        detail={
          <Stack gap="xs">
            Check that the Parapet server is running, then reload.
            {error instanceof Error && (
              <div>
                <Muted>{error.message}</Muted>
              </div>
            )}
          </Stack>
        }
      >
        <Button appearance="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </EmptyState>
    </div>
  );
}
