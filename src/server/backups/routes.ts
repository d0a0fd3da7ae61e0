import {
  downloadBackup,
  MOST_PASSPHRASE_LENGTH,
  uploadBackup,
} from '../../shared/contract/backups.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { actorOf, auditServer } from '../audit/record.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';

const download = handle(downloadBackup, async ({ passphrase }, { services, user }) => {
  const { backupOf } = await import('./backups.ts');
  await transact(services, null, (tx) =>
    auditServer(tx, actorOf(user), 'server.backed_up', 'Downloaded a backup.'),
  );
  return {
    fileName: `parapet-${dayOf(services.now())}.backup`,
    contentType: 'application/octet-stream',
    content: backupOf(services, passphrase),
  };
});

const restore = handle(uploadBackup, async ({ content }, { services, user }) => {
  const { splitAt } = await import('./archive.ts');
  const { restoreBackup } = await import('./backups.ts');
  const { head, rest } = await splitAt(content, firstLineLength);
  await restoreBackup(services, rest, head.toString().replace(/\r?\n$/, ''));
  services.log.warn({ user: user.id }, 'A backup was restored.');
  services.inbox.announceToAll();
  services.jobs.wake();
  return { success: true } as const;
});

export const backupHandlers = [download, restore];

function firstLineLength(bytes: Buffer): number {
  const end = bytes.indexOf('\n');
  if (end >= 0) return end + 1;
  if (bytes.length <= MOST_PASSPHRASE_LENGTH * 4) return -1;
  throw new AppError('INVALID_INPUT', 'The body must begin with the passphrase and a line break.');
}
