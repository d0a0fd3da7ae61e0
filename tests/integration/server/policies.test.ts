import { expect, test } from 'vitest';
import { markdownContent } from '../../../src/server/policies/markdown.ts';
import { readAuditPackFiles } from '../../../src/server/training/audit-pack.ts';
import { startDueLearning } from '../../../src/server/training/due.ts';
import { removeMember } from '../../../src/shared/contract/members.ts';
import { pollNotifications } from '../../../src/shared/contract/notifications.ts';
import * as routes from '../../../src/shared/contract/policies.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';

const inbox = async (user: Caller, type: string) =>
  (await user.call(pollNotifications, {})).data
    .filter(({ notification_type }) => notification_type === `POLICY_${type}`)
    .map(({ notification }) => notification.detailed_value.modal_message);

onEachDatabase((newPlace) => {
  test('a policy is published, acknowledged by version, reviewed and archived', async () => {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const admin = await server.addUser();
    const { companyId } = admin;
    const addEmployee = (first_name: string) =>
      server.addUser({ companyId, role: 'EMPLOYEE' }, { first_name });
    const [ada, bo] = [await addEmployee('=Ada'), await addEmployee('Bo')];
    await server.addUser({ companyId, role: 'TRUST_MANAGE' });
    async function pass(time: number) {
      server.skip(time);
      await Promise.all([startDueLearning(server.services), startDueLearning(server.services)]);
    }

    const { data: templates } = await admin.call(routes.listPolicyTemplates, {});
    expect(
      templates.filter(
        (each) => routes.policyText.safeParse(each).success && !each.body.includes('{'),
      ),
    ).toHaveLength(12);
    const { title, body } = templates[1]!;
    const { id } = await admin.call(routes.createPolicy, { title, body });
    await admin.call(routes.assignPolicy, { id, isForEveryone: false, emails: [ada.email] });
    expect((await ada.call(routes.listMyPolicies, {})).data).toEqual([]);
    await admin.call(routes.publishPolicy, { id, revision: 1 });
    expect([(await inbox(ada, 'ASSIGNED')).length, (await inbox(bo, 'ASSIGNED')).length]).toEqual([
      1, 0,
    ]);
    for (const route of [routes.getPolicyVersion, routes.getPolicyPdf, routes.acknowledgePolicy]) {
      expect((await bo.refusal(route, { id, version: 1 })).code).toBe('NOT_FOUND');
    }
    await ada.call(routes.acknowledgePolicy, { id, version: 1 });
    await ada.call(routes.acknowledgePolicy, { id, version: 1 });

    const draft = { id, revision: 1, title: 'Renamed', body: 'New words.' };
    await admin.call(routes.savePolicyDraft, draft);
    expect((await admin.refusal(routes.savePolicyDraft, draft)).code).toBe('CONFLICT');
    expect((await admin.refusal(routes.publishPolicy, { id, revision: 1 })).code).toBe('CONFLICT');
    expect((await ada.call(routes.listMyPolicies, {})).data).toMatchObject([{ title, version: 1 }]);
    await admin.call(routes.publishPolicy, { id, revision: 2, note: 'Shorter.' });
    expect((await ada.call(routes.listMyPolicies, {})).data).toMatchObject([
      { version: 2, acknowledgedAt: null },
    ]);
    expect((await ada.refusal(routes.acknowledgePolicy, { id, version: 1 })).message).toBe(
      'This policy is now at version 2.',
    );
    expect((await ada.call(routes.getPolicyVersion, { id, version: 1 })).body).toBe(body);

    await admin.call(routes.assignPolicy, { id, isForEveryone: true });
    const cy = await addEmployee('Cy');
    await pass(DAY);
    await pass(DAY);
    expect([(await inbox(ada, 'ASSIGNED')).length, (await inbox(cy, 'ASSIGNED')).length]).toEqual([
      2, 1,
    ]);
    await bo.call(routes.acknowledgePolicy, { id, version: 2 });
    expect(await inbox(admin, 'ACKNOWLEDGED')).toEqual([
      expect.stringContaining('1 of 4 have acknowledged version 2.'),
    ]);
    expect(await admin.call(routes.remindOfPolicy, { id })).toEqual({ reminded: 3 });
    expect(await admin.call(routes.remindOfPolicy, { id })).toEqual({ reminded: 0 });

    await pass(347 * DAY);
    expect(await inbox(admin, 'REVIEW_REMINDER')).toHaveLength(0);
    await pass(4 * DAY);
    await pass(DAY);
    expect(await inbox(admin, 'REVIEW_REMINDER')).toHaveLength(1);
    await admin.call(routes.reviewPolicy, { id, reviewEveryMonths: 6 });
    await pass(30 * DAY);
    expect(await inbox(admin, 'REVIEW_REMINDER')).toHaveLength(1);

    await admin.call(removeMember, { userId: ada.userId });
    const files = await server.services.database
      .read((db) => readAuditPackFiles(db, companyId, server.services.now()))
      .then((makeFiles) => makeFiles());
    expect(files.map(({ name }) => name)).toEqual([
      'policies/01-renamed-v2.pdf',
      'policies/acknowledgements.csv',
    ]);
    const [pdf, records] = files.map(({ content }) => new TextDecoder().decode(content));
    expect(pdf).toMatch(/^%PDF-/);
    expect(records).toContain(`${title},1,'=Ada User,${ada.email},Acknowledged`);
    expect(records).toContain(`Renamed,2,Cy User,${cy.email},Not acknowledged`);

    expect((await admin.refusal(routes.deletePolicy, { id })).cure).toBe('Archive it instead.');
    await admin.call(routes.archivePolicy, { id, isArchived: true });
    expect((await bo.call(routes.listMyPolicies, {})).data).toEqual([]);
  });
});

test('in a PDF, markup stays text and only web and mail links lead anywhere', () => {
  const content = JSON.stringify(
    markdownContent(
      '<b>R&amp;D</b> ![logo](/etc/logo.png) [a](javascript:x) [b](https://a.example) `&amp;`',
    ),
  );
  expect(content).toMatch(/"<b>".*"R&D".*"logo".*"link":"https:\/\/a.example".*"&amp;"/);
  expect(JSON.stringify(markdownContent('x'.repeat(999)))).not.toMatch(/x{201}/);
  expect(content).not.toMatch(/javascript|logo\.png/);
});

test.each([
  '>'.repeat(5000),
  '- '.repeat(5000),
  '*a _b '.repeat(5000),
  '['.repeat(40_000),
  '|a'.repeat(5000),
  '- a\n'.repeat(5000),
])('Markdown that would hang a reader is refused (%#)', (body) => {
  expect(routes.policyText.safeParse({ title: 'T', body }).error?.issues[0]?.message).toMatch(
    /^(Nest|Use) /,
  );
});
