import { Link, makeStyles } from '@fluentui/react-components';
import { AlertRegular, MailReadRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { Notification } from '../../../shared/contract/notifications.ts';
import { IconButton } from '../../components/buttons.tsx';
import { DataTable, type Column } from '../../components/data-table.tsx';
import { Muted, PHONE, Row } from '../../components/layout.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { ActionControl, Message, noticeTime, useMarkRead } from './notification-parts.tsx';
import { useInbox } from './use-inbox.ts';

const useStyles = makeStyles({
  table: {
    [PHONE]: {
      '& thead': { display: 'none' },
      '& tbody tr': {
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        justifyContent: 'space-between',
      },
      '& td': { height: 'auto', paddingInline: 0 },
      '& td:first-child': { flexBasis: '100%', paddingBottom: 0 },
    },
  },
});

export function InboxDrawer({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <SideDrawer
      title="Inbox"
      width={820}
      onClose={onClose}
      summary={
        <div>
          <MarkAllRead />
        </div>
      }
    >
      <WhenNotified>{(items) => <InboxTable items={items} />}</WhenNotified>
    </SideDrawer>
  );
}

export function MarkAllRead(): ReactElement | null {
  const { data } = useInbox();
  const markRead = useMarkRead();
  if (!data || data.newCount + data.pushedCount === 0) return null;
  return <Link onClick={() => markRead.mutate(undefined)}>Mark all as read</Link>;
}

/** Stands in with the loading, error or empty state until there is something to list. */
export function WhenNotified({
  children,
}: {
  children: (items: Notification[]) => ReactElement;
}): ReactElement {
  const inbox = useInbox();
  if (!inbox.data) return <Pending label="Loading notifications" queries={[inbox]} />;
  if (inbox.data.data.length === 0)
    return <EmptyState icon={AlertRegular} title="No Notifications" />;
  return children(inbox.data.data);
}

function InboxTable({ items }: { items: readonly Notification[] }): ReactElement {
  const styles = useStyles();
  const markRead = useMarkRead();
  const [page, setPage] = useState(1);
  const columns: Column<Notification>[] = [
    { label: 'Messages', wrapsAt: 200, cell: (item) => <Message item={item} /> },
    { label: 'Date', cell: (item) => <Muted>{noticeTime(item)}</Muted> },
    {
      label: 'Action',
      cell: (item) => (
        <Row spread>
          <ActionControl item={item} />
          {item.status !== 'READ' && (
            <IconButton
              label="Mark as read"
              icon={<MailReadRegular />}
              onClick={() => markRead.mutate(item.id)}
            />
          )}
        </Row>
      ),
    },
  ];
  return (
    <div>
      <DataTable
        label="Notifications"
        className={styles.table}
        items={items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
        keyOf={({ id }) => id}
        columns={columns}
      />
      <Pager page={page} total={items.length} onChange={setPage} />
    </div>
  );
}
