import { expect, onTestFinished, test, vi } from 'vitest';
import * as trust from '../../../src/shared/contract/trust.ts';
import { startLaptop, startTeam } from '../../support/offline.ts';
import { addSource, PUBLIC_ACL } from '../../support/server-scans.ts';

test('trust reports read the same offline, and a revoked one leaves at the next sync', async () => {
  const quiet = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => quiet.mockRestore());
  const team = await startTeam();
  const [owner, buyer] = [await team.addUser(), await team.addUser()];
  const id = owner.companyId;
  await (await addSource(team, owner)).store({ a: { [PUBLIC_ACL]: 'fail' } });
  const { email } = buyer;
  const { link } = await owner.call(trust.shareTrustReport, { email });
  if (link) await buyer.call(trust.claimTrustReport, { token: link.split('share=')[1]! });
  await buyer.call(trust.addTrustComment, { id, ruleCode: PUBLIC_ACL, text: 'Why?' });
  const laptop = await startLaptop(team, buyer);
  await laptop.sync();
  expect((await owner.call(trust.getTrustAccess, {})).views[0]!.what).toBe('Kept an offline copy');

  await laptop.goOffline();
  for (const [route, input] of [
    [trust.getTrustReport, {}],
    [trust.getTrustReport, { id }],
    [trust.listTrustComments, { id }],
    [trust.listSharedReports, {}],
  ] as const) {
    expect(await laptop.attempt(route, input, buyer.companyId)).toEqual(
      await buyer.attempt(route, input),
    );
  }
  await owner.call(trust.revokeTrustShare, { email });
  await laptop.sync();
  await laptop.goOffline();
  expect((await laptop.attempt(trust.getTrustReport, { id }, buyer.companyId)).ok).toBe(false);
});
