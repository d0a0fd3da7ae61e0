import type { Notification } from '../../shared/contract/notifications.ts';
import type { Destination } from '../../shared/desktop-commands.ts';
import { actionOf } from '../../shared/domain/notification-action.ts';

/** What the system shows, and where a click on it leads. */
export interface Notice {
  title: string;
  body: string;
  destination: Destination;
  /** The notification that a click marks read, as its button in the inbox would. */
  reads?: string;
}

const SHOWN_APART = 3;
const COMPANIES_NAMED = 3;
const INBOX = '?inbox=open';

/**
 * A few are shown one by one, oldest first. More become one, which opens the inbox. An attack is
 * never lost among the rest, and comes last, so that it lies on top.
 */
export function noticesOf(newestFirst: readonly Notification[], isAdmin: boolean): Notice[] {
  const gather = (some: readonly Notification[], noun: string): Notice[] =>
    some.length > SHOWN_APART
      ? [summaryOf(some, noun)]
      : some.toReversed().map((each) => noticeOf(each, isAdmin));
  const { attacks = [], others = [] } = Object.groupBy(newestFirst, ({ notification_type }) =>
    notification_type === 'RANSOMWARE_ALERT' ? 'attacks' : 'others',
  );
  const notices = [
    ...gather(others, 'notifications'),
    ...gather(attacks, 'ransomware notifications'),
  ];
  return notices.map((each) => ({ ...each, title: plain(each.title), body: plain(each.body) }));
}

function noticeOf(notification: Notification, isAdmin: boolean): Notice {
  const action = actionOf(notification, isAdmin);
  return {
    title: notification.company.name,
    reads: action.kind === 'link' ? notification.id : undefined,
    body: notification.notification.message,
    destination:
      action.kind === 'link'
        ? { companyId: notification.company.id, path: action.path }
        : { path: INBOX },
  };
}

function summaryOf(notifications: readonly Notification[], noun: string): Notice {
  const names = [...new Set(notifications.map(({ company }) => company.name))];
  const more = names.length - COMPANIES_NAMED;
  const named = [...names.slice(0, COMPANIES_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  return {
    title: `${notifications.length} new ${noun}`,
    body: `In ${new Intl.ListFormat('en-GB').format(named)}.`,
    destination: { path: INBOX },
  };
}

/** Linux desktops read a notification as markup, and others choose the names in it. */
function plain(text: string): string {
  return text.replaceAll('<', '‹').replaceAll('>', '›');
}
