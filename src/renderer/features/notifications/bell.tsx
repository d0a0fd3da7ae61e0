import {
  Button,
  CounterBadge,
  makeStyles,
  Popover,
  PopoverSurface,
  PopoverTrigger,
  tokens,
} from '@fluentui/react-components';
import { AlertRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { HAIRLINE, Heading, Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { inboxOverlay } from '../../components/overlay-params.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { InboxDrawer, MarkAllRead, WhenNotified } from './inbox-drawer.tsx';
import { ActionControl, Message, noticeTime } from './notification-parts.tsx';
import { useInbox, useInboxWatcher } from './use-inbox.ts';

const SHOWN_IN_POPUP = 3;

const useStyles = makeStyles({
  bell: { position: 'relative', display: 'flex' },
  count: { position: 'absolute', top: '-4px', right: '-4px', pointerEvents: 'none' },
  popup: {
    boxSizing: 'border-box',
    width: '400px',
    maxWidth: 'calc(100vw - 16px)',
    border: HAIRLINE,
  },
  item: { paddingBlock: tokens.spacingVerticalS },
});

export function Bell(): ReactElement {
  const styles = useStyles();
  const { params, replace, searchWith } = useUrlState();
  useInboxWatcher();
  const { data } = useInbox();
  const unread = data ? data.newCount + data.pushedCount : 0;
  return (
    <span className={styles.bell}>
      <Popover
        trapFocus
        positioning={{ position: 'below', align: 'end', overflowBoundaryPadding: 8 }}
        open={params.get('inbox') === 'popup'}
        onOpenChange={(_, { open }) => replace(inboxOverlay(open ? 'popup' : null))}
      >
        <PopoverTrigger disableButtonEnhancement>
          <Button
            appearance="subtle"
            aria-label={unread > 0 ? `Notifications, ${unread} unread` : 'Notifications'}
            icon={<AlertRegular />}
          />
        </PopoverTrigger>
        <PopoverSurface aria-label="Notifications" className={styles.popup}>
          <Stack gap="s">
            <Row spread>
              <Heading>Notifications</Heading>
              <MarkAllRead />
            </Row>
            <WhenNotified>
              {(items) => (
                <Rows label="Newest notifications">
                  {items.slice(0, SHOWN_IN_POPUP).map((item) => (
                    <li key={item.id} className={styles.item}>
                      <Stack gap="xs">
                        <Message item={item} />
                        <Row spread wrap>
                          <Muted>{noticeTime(item)}</Muted>
                          <ActionControl item={item} />
                        </Row>
                      </Stack>
                    </li>
                  ))}
                </Rows>
              )}
            </WhenNotified>
            <AppLink to={{ search: searchWith(inboxOverlay('open')) }}>Go to inbox</AppLink>
          </Stack>
        </PopoverSurface>
      </Popover>
      {unread > 0 && (
        <CounterBadge
          aria-hidden
          count={unread}
          color="danger"
          size="small"
          className={styles.count}
        />
      )}
      {params.get('inbox') === 'open' && (
        <InboxDrawer onClose={() => replace(inboxOverlay(null))} />
      )}
    </span>
  );
}
