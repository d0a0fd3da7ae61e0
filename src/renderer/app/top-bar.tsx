import {
  Button,
  makeStyles,
  Menu,
  MenuButton,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
  Text,
  tokens,
} from '@fluentui/react-components';
import {
  ClipboardTaskListLtrRegular,
  NavigationRegular,
  PersonRegular,
  PlugConnectedRegular,
  SignOutRegular,
  WeatherMoonRegular,
  WeatherSunnyRegular,
} from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useMatches, useNavigate } from 'react-router-dom';
import { useLogOut, useSession } from '../api/session.ts';
import { AssistantButton } from '../components/ask-button.tsx';
import { IconButton } from '../components/buttons.tsx';
import { greeting } from '../components/format.ts';
import { HAIRLINE, Muted, PHONE, Row, Stack, Surface } from '../components/layout.tsx';
import { checklistsDrawer, connectorsDrawer } from '../components/overlay-params.ts';
import { SideDrawer } from '../components/overlays.tsx';
import { UserAvatar } from '../components/stored-image.tsx';
import { useAppearance, useTheme } from '../components/theme.ts';
import { useNow } from '../components/time-ago.tsx';
import { useNotify } from '../components/use-notify.tsx';
import { useUrlState } from '../components/use-url-state.ts';
import { HelpButton } from '../features/help/help.tsx';
import { Bell } from '../features/notifications/bell.tsx';
import { CompanyMark } from './company-mark.tsx';
import { GoTo } from './go-to.tsx';
import { MenuEntries } from './menu.tsx';

const useStyles = makeStyles({
  bar: {
    display: 'flex',
    alignItems: 'center',
    gap: tokens.spacingHorizontalS,
    flexShrink: 0,
    height: '56px',
    paddingInline: tokens.spacingHorizontalXL,
    borderBottom: HAIRLINE,
    backgroundColor: tokens.colorNeutralBackground1,
    [PHONE]: { gap: 0, paddingInline: tokens.spacingHorizontalS },
  },
  title: {
    flex: '1 1 0',
    margin: 0,
    [PHONE]: { marginLeft: tokens.spacingHorizontalXS, maxHeight: '44px' },
  },
  user: {
    maxWidth: '220px',
    gap: tokens.spacingHorizontalS,
    paddingInline: tokens.spacingHorizontalS,
  },
  userCard: { flexGrow: 1 },
});

export function TopBar({ isPhone }: { isPhone: boolean }): ReactElement {
  const styles = useStyles();
  const { member, seesSecurity } = useSession();
  const { params, push } = useUrlState();
  const hello = greeting(new Date(useNow()).getHours());
  const handle = useMatches().at(-1)?.handle;
  const route = typeof handle === 'string' ? handle : '';
  const page = params.get('inbox') === 'open' ? 'Inbox' : route;
  const personalHello = member.isGuest ? hello : `${hello}, ${member.first_name}`;
  return (
    <header className={styles.bar}>
      <title>{page ? `${page} · Parapet` : 'Parapet'}</title>
      {isPhone && <PhoneMenu />}
      <Text
        as="h1"
        size={isPhone ? 400 : 500}
        weight="semibold"
        truncate
        wrap={isPhone}
        className={styles.title}
      >
        {page === 'Dashboard' ? personalHello : page}
      </Text>
      <GoTo />
      {seesSecurity && <AssistantButton />}
      <HelpButton />
      <Bell />
      {seesSecurity && (
        <IconButton
          label="Configuration Assessment"
          icon={<ClipboardTaskListLtrRegular />}
          onClick={() => push(checklistsDrawer(true))}
        />
      )}
      {seesSecurity && (
        <Button
          appearance={isPhone ? 'subtle' : 'secondary'}
          aria-label="Connectors"
          icon={<PlugConnectedRegular />}
          onClick={() => push(connectorsDrawer(true))}
        >
          {isPhone ? undefined : 'Connectors'}
        </Button>
      )}
      {!isPhone && (
        <>
          <ThemeToggle />
          <UserMenu />
        </>
      )}
    </header>
  );
}

function ThemeToggle(): ReactElement {
  const { isDark } = useTheme();
  return (
    <IconButton
      label={isDark ? 'Use the light theme' : 'Use the dark theme'}
      icon={isDark ? <WeatherSunnyRegular /> : <WeatherMoonRegular />}
      onClick={() => useAppearance.setState({ appearance: isDark ? 'light' : 'dark' })}
    />
  );
}

function useUser(): { name: string; logOut: () => void } {
  const { member } = useSession();
  const { mutate } = useLogOut(useNotify().notifyError);
  return {
    name: member.isGuest ? 'Guest' : `${member.first_name} ${member.last_name}`,
    logOut: () => mutate('/login'),
  };
}

function UserMenu(): ReactElement {
  const styles = useStyles();
  const navigate = useNavigate();
  const { member, seesSettings } = useSession();
  const { name, logOut } = useUser();
  return (
    <Menu positioning="below-end">
      <MenuTrigger disableButtonEnhancement>
        <MenuButton appearance="subtle" className={styles.user}>
          <UserAvatar name={name} avatar={member.avatar} size={28} />
          <Text weight="semibold" truncate wrap={false}>
            {name}
          </Text>
        </MenuButton>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {seesSettings && (
            <MenuItem icon={<PersonRegular />} onClick={() => void navigate('/setting')}>
              My Account
            </MenuItem>
          )}
          <MenuItem icon={<SignOutRegular />} onClick={logOut}>
            Log Out
          </MenuItem>
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}

function PhoneMenu(): ReactElement {
  const styles = useStyles();
  const { member } = useSession();
  const { name, logOut } = useUser();
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button
        appearance="subtle"
        aria-label="Menu"
        icon={<NavigationRegular />}
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <SideDrawer
          title="Menu"
          position="start"
          width={310}
          onClose={close}
          actions={
            <Surface className={styles.userCard}>
              <Stack gap="m">
                <Row>
                  <UserAvatar name={name} avatar={member.avatar} />
                  <Stack>
                    <Text weight="semibold">{name}</Text>
                    {!member.isGuest && <Muted>{member.email}</Muted>}
                  </Stack>
                </Row>
                <Row spread>
                  <Button icon={<SignOutRegular />} onClick={logOut}>
                    Log Out
                  </Button>
                  <ThemeToggle />
                </Row>
              </Stack>
            </Surface>
          }
        >
          <CompanyMark />
          <nav aria-label="Main">
            <MenuEntries onFollow={close} />
          </nav>
        </SideDrawer>
      )}
    </>
  );
}
