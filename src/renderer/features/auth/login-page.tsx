import { Divider, Link, makeStyles, Text, tokens } from '@fluentui/react-components';
import {
  ArrowSortDownLinesRegular,
  BeakerRegular,
  EyeRegular,
  ShieldTaskRegular,
} from '@fluentui/react-icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { getServerInfo } from '../../../shared/contract/auth.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { visitSample } from '../../../shared/contract/sample.ts';
import { call } from '../../api/call.ts';
import { enter } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import logo from '../../icon.svg';
import { LogInForm, RegisterForm } from './sign-in-forms.tsx';

const NARROW = '@media (max-width: 880px)';

const PROMISES = [
  [
    ArrowSortDownLinesRegular,
    'Ranked, with reasons',
    'Public and privileged problems come first, each with its evidence.',
  ],
  [
    ShieldTaskRegular,
    'Fix, then verify',
    'Commands filled in for the failing asset, and a recheck of just that asset.',
  ],
  [
    EyeRegular,
    'Unread is never a pass',
    'What could not be read is shown, with the permission that it needs.',
  ],
] as const;

const useStyles = makeStyles({
  page: { display: 'flex', minHeight: '100dvh', backgroundColor: tokens.colorNeutralBackground1 },
  pitch: {
    flex: '0 1 46%',
    display: 'grid',
    placeContent: 'center',
    gap: tokens.spacingVerticalXXL,
    padding: '48px',
    color: tokens.colorNeutralForegroundStaticInverted,
    backgroundColor: tokens.colorBrandBackground3Static,
    [NARROW]: { display: 'none' },
  },
  promise: { alignItems: 'flex-start', maxWidth: '380px' },
  icon: { fontSize: tokens.fontSizeBase600, flexShrink: 0 },
  main: {
    flex: '1 1 0',
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 380px)',
    placeContent: 'center',
    padding: tokens.spacingHorizontalXXL,
  },
  title: { margin: 0 },
});

export function LoginPage(): ReactElement {
  const styles = useStyles();
  const server = useQuery({ queryKey: ['server'], queryFn: () => call(getServerInfo, {}) });
  return (
    <div className={styles.page}>
      <title>Sign in · Parapet</title>
      <aside className={styles.pitch}>
        <Text size={800} weight="semibold">
          See what to fix first.
        </Text>
        {PROMISES.map(([Icon, title, detail]) => (
          <Row key={title} gap="m" className={styles.promise}>
            <Icon className={styles.icon} />
            <Stack>
              <Text size={400} weight="semibold">
                {title}
              </Text>
              {detail}
            </Stack>
          </Row>
        ))}
      </aside>
      <main className={styles.main}>
        <Stack gap="xl">
          <Row>
            <img src={logo} alt="" width={32} height={32} />
            <Text size={500} weight="semibold">
              Parapet
            </Text>
          </Row>
          {server.data ? (
            <SignIn {...server.data} />
          ) : (
            <Pending label="Loading" queries={[server]} />
          )}
        </Stack>
      </main>
    </div>
  );
}

function SignIn({
  hasAccounts,
  needsSetupCode,
  allowsGuests,
  version,
}: RouteOutput<typeof getServerInfo>): ReactElement {
  const styles = useStyles();
  const { params, replace } = useUrlState();
  const isRegistering = (params.get('form') ?? (hasAccounts ? 'login' : 'register')) === 'register';
  const visit = useMutation({
    mutationFn: () => call(visitSample, {}),
    onSuccess: ({ member }) => enter(member),
  });
  return (
    <>
      <Stack gap="xs">
        <Text as="h1" size={600} weight="semibold" className={styles.title}>
          {isRegistering ? 'Create your account' : 'Log in'}
        </Text>
        <div>
          {isRegistering ? 'Already have an account? ' : 'New here? '}
          <Link inline onClick={() => replace({ form: isRegistering ? 'login' : 'register' })}>
            {isRegistering ? 'Log in instead' : 'Create an account'}
          </Link>
        </div>
      </Stack>
      {isRegistering ? <RegisterForm needsSetupCode={needsSetupCode} /> : <LogInForm />}
      {allowsGuests && (
        <Stack gap="m">
          <Divider>or look around first</Divider>
          <BusyButton
            busy={visit.isPending}
            icon={<BeakerRegular />}
            onClick={() => visit.mutate()}
          >
            Explore the sample company
          </BusyButton>
          <ErrorNotice error={visit.error} />
        </Stack>
      )}
      <Muted>Version {version}</Muted>
    </>
  );
}
