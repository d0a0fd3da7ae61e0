import { expect, test } from 'vitest';
import { logOut } from '../../../src/shared/contract/auth.ts';
import {
  markNotifications,
  setNotificationPreferences,
} from '../../../src/shared/contract/notifications.ts';
import { updateClient } from '../../../src/shared/contract/portfolio.ts';
import { HOUR } from '../../../src/shared/domain/time.ts';
import { startLaptop, startTeam, until, type Laptop } from '../../support/offline.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource, PUBLIC_ACL } from '../../support/server-scans.ts';

async function setUp(settings?: Parameters<typeof startLaptop>[2]) {
  const team = await startTeam();
  const provider = await addProvider(team);
  const client = await team.addUser();
  await becomeClient(client, provider);
  const source = await addSource(team, client);
  const markAllPushed = async () => {
    const notificationIds = (await inboxOf(provider)).map(({ id }) => id);
    await provider.call(markNotifications, { notificationIds, pushed: true });
  };
  // The client's acceptance is old news, told before this computer was first used.
  await markAllPushed();
  const laptop = await startLaptop(team, provider, settings);
  const unreadIs = (count: number, on = laptop) =>
    until(() => expect(on.core.status().unread).toBe(count));
  await unreadIs(1);
  let buckets = 0;
  const breakSomething = () => source.store({ [`b${++buckets}`]: { [PUBLIC_ACL]: 'fail' } });
  return { team, provider, client, source, laptop, breakSomething, markAllPushed, unreadIs };
}

const titlesAre = (laptop: Laptop, titles: unknown[]) =>
  until(() => expect(laptop.shown.map(({ title }) => title)).toEqual(titles));
const ONE = expect.not.stringContaining('new notifications');

test('each is shown once across restarts, even if a browser saw it first', async () => {
  const { team, provider, client, source, laptop, breakSomething, markAllPushed, unreadIs } =
    await setUp();
  await breakSomething();
  await titlesAre(laptop, [(await inboxOf(provider))[0]!.company.name]);
  expect(laptop.shown[0]!.body).toContain('1 new finding to fix immediately');
  await breakSomething();
  await titlesAre(laptop, [ONE, ONE]);
  expect(laptop.shown[0]!.click()).toEqual({
    companyId: client.companyId,
    path: `/cloudSecurity?opportunity=${(await source.opportunity())!.oppo_id}`,
  });
  await until(async () => expect((await inboxOf(provider))[1]!.status).toBe('READ'));
  await unreadIs(2);
  await laptop.core.stop();

  await breakSomething();
  await provider.call(markNotifications, {
    notificationId: (await inboxOf(provider))[0]!.id,
    read: true,
  });
  await breakSomething();
  await markAllPushed();
  const again = await startLaptop(team, null, { dataDir: laptop.dataDir });
  await titlesAre(again, [ONE]);

  await again.attempt(logOut, {});
  expect(again.shown[0]!.click()).toBeNull();
  expect(again.core.status().unread).toBe(0);
});

test('what follows soon after one is shown together', async () => {
  const { team, laptop, breakSomething, unreadIs } = await setUp({ pacing: { burst: HOUR } });
  await breakSomething();
  await titlesAre(laptop, [ONE]);
  for (let count = 0; count < 5; count++) await breakSomething();
  await unreadIs(7);
  team.skip(HOUR);
  await laptop.core.catchUp();
  await titlesAre(laptop, [ONE, '5 new notifications']);
  expect(laptop.shown[1]!.click()).toEqual({ path: '?inbox=open' });
});

test('quiet hours hold them until they end', async () => {
  let hour = 23;
  const now = () => new Date(2026, 0, 1, hour).getTime();
  const { laptop, breakSomething, unreadIs } = await setUp({ now, pacing: { burst: 5 } });
  await laptop.core.commands.setPreferences({ quietHours: { from: '22:00', to: '07:00' } });
  for (let count = 0; count < 4; count++) {
    await breakSomething();
    await unreadIs(count + 2);
  }
  expect(laptop.shown).toEqual([]);
  hour = 24 + 7;
  await titlesAre(laptop, ['4 new notifications']);
});

test('none comes for a muted type or client', async () => {
  const { provider, client, laptop, breakSomething, unreadIs } = await setUp();
  const mute = (mutedTypes: 'NEW_FIX_IMMEDIATELY_FINDING'[]) =>
    provider.call(setNotificationPreferences, { byMail: false, mutedTypes });
  await mute(['NEW_FIX_IMMEDIATELY_FINDING']);
  await breakSomething();
  await mute([]);
  await provider.call(updateClient, { clientId: client.companyId, isMuted: true });
  await breakSomething();
  await provider.call(updateClient, { clientId: client.companyId, isMuted: false });
  await breakSomething();
  await unreadIs(2);
  await titlesAre(laptop, [ONE]);
});

test('polling that has backed off resumes at once on waking', async () => {
  const { team, laptop, breakSomething } = await setUp();
  await laptop.core.stop();
  const pacing = { firstRetry: HOUR, longestRetry: HOUR };
  const asleep = await startLaptop(team, null, { dataDir: laptop.dataDir, pacing }, 'down');
  await until(() => expect(asleep.status().isOffline).toBe(true));
  await breakSomething();
  asleep.network.state = 'up';
  await asleep.core.catchUp();
  await titlesAre(asleep, [ONE]);
});
