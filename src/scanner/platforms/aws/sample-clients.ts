import {
  CLIENT_STORIES,
  describeClient,
} from '../../../../resources/sample-company/aws/clients.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { sampleAccount } from './sample.ts';

const FIRST_DAY = 29;

export const CLIENT_SAMPLES: SampleAccount[] = CLIENT_STORIES.map((story) => {
  const { name, account, fixed = {}, appeared = {}, lostRole } = story;
  const changes = [...Object.values(fixed), ...Object.values(appeared)];
  const ending = lostRole === undefined ? [0] : [lostRole + 1, lostRole];
  const scannedDaysAgo = [...new Set([FIRST_DAY, ...changes, ...ending])].toSorted((a, b) => b - a);
  const sample = sampleAccount(account, 'Main', (estate) => {
    if (lostRole !== undefined && estate.since(lostRole)) {
      throw new ConnectionError(
        'role',
        `The role ${estate.arn('iam', 'role/ParapetAudit')} can no longer be assumed.`,
        'This sample client shows a broken connection. A real one would restore the role, and you would reconnect.',
      );
    }
    describeClient(estate, story);
  });
  return { ...sample, client: { name, scannedDaysAgo } };
});
