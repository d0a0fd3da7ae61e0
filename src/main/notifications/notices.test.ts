import { expect, test } from 'vitest';
import type { Notification, NotificationType } from '../../shared/contract/notifications.ts';
import { noticesOf } from './notices.ts';

function several(length: number, type: NotificationType, message: string): Notification[] {
  return Array.from({ length }, (_, index) => ({
    id: `${type}-${index}`,
    status: 'NEW',
    created_at: '2026-01-01T00:00:00.000Z',
    notification_type: type,
    company: { id: 'bakery', name: 'Bakery' },
    notification: { message, detailed_value: { modal_message: '', slide_message: '' } },
    data: {},
  }));
}

test('a ransomware alert is not lost in a summary of other news', () => {
  const shown = (attacks: number) =>
    noticesOf(
      [...several(attacks, 'RANSOMWARE_ALERT', 'Attack.'), ...several(5, 'CONNECTION_BROKEN', '')],
      true,
    ).map(({ title, body }) => `${title}: ${body}`);
  expect(shown(1)).toEqual(['5 new notifications: In Bakery.', 'Bakery: Attack.']);
  expect(shown(4).at(-1)).toBe('4 new ransomware notifications: In Bakery.');
});
