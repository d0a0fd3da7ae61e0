import {
  Button,
  DrawerBody,
  makeStyles,
  OverlayDrawer,
  Text,
  tokens,
} from '@fluentui/react-components';
import { ArrowLeftRegular } from '@fluentui/react-icons';
import { useLayoutEffect, useState, type CSSProperties, type ReactElement } from 'react';
import { getIdentityUser, type UserDetail } from '../../../shared/contract/identity.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AskButton } from '../../components/ask-button.tsx';
import { dateTime } from '../../components/format.ts';
import { Fact, Facts, Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { useKeptFocus } from '../../components/overlays.tsx';
import { Notice, Loading } from '../../components/states.tsx';
import { UserAvatar } from '../../components/stored-image.tsx';
import { RiskPanel, RiskRing } from './risk-panel.tsx';
import { UserAccounts } from './user-accounts.tsx';
import { LastSeenCell, StatusCell } from './user-cells.tsx';
import { UserDevices } from './user-devices.tsx';
import { riskOf } from './user-facts.ts';
import { UserFindings } from './user-findings.tsx';

const useStyles = makeStyles({
  drawer: { height: 'auto', width: 'auto', backgroundColor: tokens.colorNeutralBackground2 },
  content: { maxWidth: '1100px', margin: '0 auto', paddingBlock: tokens.spacingVerticalL },
  name: { margin: 0, overflowWrap: 'anywhere' },
  columns: { display: 'flex', flexWrap: 'wrap', gap: tokens.spacingHorizontalM },
  column: { flex: '1 1 300px', overflowWrap: 'anywhere' },
});

/** The page's own place: below the top bar and beside the menu, however wide that is now. */
function usePagePlace(): CSSProperties {
  const [place, setPlace] = useState<CSSProperties>({});
  useLayoutEffect(() => {
    const page = document.querySelector('main');
    if (!page) return undefined;
    const observer = new ResizeObserver(() => {
      const { top, left } = page.getBoundingClientRect();
      setPlace({ top, left });
    });
    observer.observe(page);
    return () => observer.disconnect();
  }, []);
  return place;
}

export function UserDrawer({
  userId,
  onClose,
}: {
  userId: string;
  onClose: () => void;
}): ReactElement {
  const styles = useStyles();
  const { data: user, error, refetch } = useCompanyQuery(getIdentityUser, { userId });
  return (
    <OverlayDrawer
      open
      ref={useKeptFocus()}
      position="end"
      aria-label={user?.name ?? 'User'}
      backdrop={{ style: { background: 'none' } }}
      className={styles.drawer}
      style={usePagePlace()}
      onOpenChange={onClose}
    >
      <DrawerBody>
        <Stack gap="m" className={styles.content}>
          <Row spread>
            <Button appearance="subtle" icon={<ArrowLeftRegular />} onClick={onClose}>
              Back
            </Button>
            {user && (
              <AskButton about={{ kind: 'person', id: userId }} name={user.name} onAsk={onClose} />
            )}
          </Row>
          {user && <Person user={user} />}
          {!user && !error && <Loading label="Loading user details" />}
          {error && (
            <Notice
              intent="error"
              title={`Failed to load enhanced user details: ${error.message || 'Failed to fetch user details'}`}
              action={
                <Button size="small" onClick={() => void refetch()}>
                  Retry
                </Button>
              }
            />
          )}
        </Stack>
      </DrawerBody>
    </OverlayDrawer>
  );
}

function Person({ user }: { user: UserDetail }): ReactElement {
  const styles = useStyles();
  const risk = riskOf(user);
  const { platform, daysSinceLastSeen, lastStatusChange } = user.activityStatus;
  return (
    <>
      <Row gap="l">
        <UserAvatar
          name={user.name}
          avatar={Object.values(user.profilePhotos)[0] ?? null}
          size={56}
        />
        <Stack grow>
          <Text as="h2" size={600} weight="semibold" className={styles.name}>
            {user.name}
          </Text>
        </Stack>
        <RiskRing risk={risk} />
      </Row>
      <div className={styles.columns}>
        <Panel title="User Details" className={styles.column}>
          <Facts>
            <Fact label="Email">{user.email ?? 'No address'}</Fact>
            <Fact label="Last Login">
              {user.lastSeen ? dateTime(user.lastSeen) : <LastSeenCell user={user} />}
            </Fact>
            <Fact label="User Status">
              <StatusCell user={user} />{' '}
              {lastStatusChange && <Muted>since {dateTime(lastStatusChange)}</Muted>}
            </Fact>
            <Fact label="Platform">{platform ? PLATFORM_NAMES[platform] : '--'}</Fact>
            <Fact label="Days Since Last Seen">{daysSinceLastSeen ?? '--'}</Fact>
          </Facts>
        </Panel>
        <RiskPanel risk={risk} className={styles.column} />
      </div>
      <UserAccounts user={user} />
      <UserFindings user={user} />
      <UserDevices userId={user.userId} />
    </>
  );
}
