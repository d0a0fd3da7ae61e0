import { Notification } from 'electron';
import type { Host } from '../core.ts';

const MOST_HELD = 50;

/** One that is collected as garbage loses its click. */
const held: Notification[] = [];

export const notify: Host['notify'] = (notice, onClick) => {
  if (!Notification.isSupported()) return;
  const notification = new Notification(notice);
  notification.on('click', onClick);
  notification.on('failed', (_event, reason) => {
    console.error(`The system showed no notification: ${reason}`);
  });
  if (held.push(notification) > MOST_HELD) held.shift();
  notification.show();
};
