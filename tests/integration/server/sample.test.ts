import { expect, onTestFinished, test } from 'vitest';
import { getMember, getServerInfo } from '../../../src/shared/contract/auth.ts';
import { validateAws } from '../../../src/shared/contract/aws.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { verifyFix } from '../../../src/shared/contract/findings.ts';
import { startScan } from '../../../src/shared/contract/integrations.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { getRemediation } from '../../../src/shared/contract/remediation.ts';
import { loadSample, removeSample, visitSample } from '../../../src/shared/contract/sample.ts';
import { startAwsProxy } from '../../support/aws-proxy.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { settledAccount, startTestServer } from '../../support/server.ts';

onEachDatabase((newPlace) => {
  test('a guest finds no screen empty, and nothing that they do reaches the network', async () => {
    const aws = await startAwsProxy(null);
    onTestFinished(aws.stop);
    const server = await startTestServer(await newPlace(), { aws: aws.endpoint });
    const { token, member } = await server.client().call(visitSample, {});
    const guest = { ...server.client(token), companyId: member.companyId };
    expect(member).toMatchObject({ isGuest: true, sampleCompany: { id: member.companyId } });
    expect((await server.client().call(getServerInfo, {})).hasAccounts).toBe(false);

    const { findings, trend, sources } = await guest.call(getDashboard, {});
    expect(Math.min(...Object.values(findings))).toBeGreaterThan(0);
    expect(trend).toHaveLength(30);
    expect(trend.at(-1)!.score).toBeGreaterThan(trend[0]!.score!);

    const before = await guest.call(listOpportunities, {});
    expect(before.nonCompliant.some(({ status }) => status === 0)).toBe(true);
    for (const { rule_code, integration_id } of before.nonCompliant) {
      const { fixes } = await guest.call(getRemediation, {
        ruleCode: rule_code,
        integrationId: integration_id,
      });
      expect(JSON.stringify(fixes)).not.toMatch(/^\[\]$|undefined/);
    }
    const [{ rule_code, integration_id, asset_external_id }] = before.nonCompliant as [any];
    const recheck = {
      ruleCode: rule_code,
      integrationId: integration_id,
      externalId: asset_external_id,
    };
    expect((await guest.call(verifyFix, recheck)).verdict).toBe('fail');
    await guest.call(startScan, { companyId: guest.companyId, id: sources[0]!.id });
    await settledAccount(guest);
    expect(await guest.call(listOpportunities, {})).toEqual(before);
    const access = { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' } as const;
    expect((await guest.refusal(validateAws, { access })).code).toBe('FORBIDDEN');
    expect(aws.requests).toEqual([]);

    await guest.call(removeSample, {});
    expect((await guest.refusal(getMember, {})).code).toBe('UNAUTHENTICATED');
  });

  test("an admin's sample stays apart from their company, loads once and is removed whole", async () => {
    const server = await startTestServer(await newPlace());
    const admin = await server.addUser();
    const [sample, twin] = await Promise.all([
      admin.call(loadSample, {}),
      admin.call(loadSample, {}),
    ]);
    expect([twin, (await admin.call(getMember, {})).sampleCompany]).toEqual([sample, sample]);
    expect((await admin.call(getDashboard, {})).sources).toEqual([]);

    await admin.call(removeSample, {});
    expect((await admin.call(getMember, {})).sampleCompany).toBeNull();
    expect((await server.client(admin.token, sample.id).refusal(getDashboard, {})).code).toBe(
      'NO_COMPANY_ACCESS',
    );
    expect(
      await server.services.database.read((db) => db.selectFrom('sources').selectAll().execute()),
    ).toEqual([]);
  });
});
