import { expect, onTestFinished, test, vi } from 'vitest';
import {
  cancelClientScans,
  listClients,
  listPortfolioRules,
  scanClients,
} from '../../../src/shared/contract/portfolio.ts';
import { getCompany } from '../../../src/shared/contract/company.ts';
import { loadSample, removeSample } from '../../../src/shared/contract/sample.ts';
import { startAwsProxy } from '../../support/aws-proxy.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer } from '../../support/server.ts';

onEachDatabase((newPlace) => {
  test("the sample's clients differ, rescan to the same without the network, and go with it", async () => {
    const aws = await startAwsProxy(null);
    onTestFinished(aws.stop);
    const server = await startTestServer(await newPlace(), { aws: aws.endpoint });
    const admin = await server.addUser();
    const sample = server.client(admin.token, (await admin.call(loadSample, {})).id);
    const { companies } = await sample.call(listClients, {});
    const standings = (clients: typeof companies) =>
      clients.map(({ posture: p }) => [
        p!.grade.label,
        p!.score,
        p!.brokenConnections,
        p!.scanning,
      ]);

    expect(companies).toHaveLength(12);
    expect(new Set(standings(companies).map(([grade]) => grade))).toEqual(
      new Set(['A+', 'A', 'B', 'B at best', 'C']),
    );
    expect(companies.filter(({ analystIds }) => analystIds.includes(admin.userId))).toHaveLength(4);
    const broken = companies.find(({ posture }) => posture!.brokenConnections > 0)!;
    expect((await server.client(admin.token, broken.id).call(getCompany, {})).isSample).toBe(true);
    const { data: rules } = await sample.call(listPortfolioRules, {});
    expect(rules.find(({ rule_code }) => rule_code === 'aws-iam-user-mfa')).toMatchObject({
      failing: { length: 5 },
      notChecked: [broken.id],
    });
    const inbox = await inboxOf(admin);
    expect(inbox.map(({ company }) => company.name)).toEqual(
      expect.arrayContaining(['Example Dental', broken.name]),
    );

    expect(await sample.call(scanClients, {})).toEqual({ clients: 12, accounts: 12, skipped: 0 });
    await vi.waitFor(
      async () =>
        expect(standings((await sample.call(listClients, {})).companies)).toEqual(
          standings(companies),
        ),
      { timeout: 60_000 },
    );
    expect(await inboxOf(admin)).toEqual(inbox);
    expect(aws.requests).toEqual([]);

    await admin.call(removeSample, {});
    expect(await inboxOf(admin)).toEqual([]);
    expect(
      await server.services.database.read((db) =>
        db.selectFrom('companies').select('id').execute(),
      ),
    ).toEqual([{ id: admin.companyId }]);
  });

  test("cancelling ends the scans of one's own clients, and no others", async () => {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const providers = [await addProvider(server), await addProvider(server)];
    for (const provider of providers) {
      const client = await server.addUser();
      await becomeClient(client, provider);
      await addSource(server, client);
      await provider.call(scanClients, {});
    }
    await providers[0]!.call(cancelClientScans, {});
    const lists = await Promise.all(providers.map((provider) => provider.call(listClients, {})));
    expect(lists.map(({ companies }) => companies[0]!.posture!.scanning)).toEqual([0, 1]);
  });
});
