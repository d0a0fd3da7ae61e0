import { expect, test } from 'vitest';
import {
  getClientTemplate,
  importClients,
  previewClientImport,
} from '../../../src/shared/contract/client-import.ts';
import { readInvite } from '../../../src/shared/contract/members.ts';
import { listClients } from '../../../src/shared/contract/portfolio.ts';
import { createClient } from '../../../src/shared/contract/providers.ts';
import { freePort } from '../../support/free-port.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider } from '../../support/server-providers.ts';
import { startTestServer, withQuotas, type Caller } from '../../support/server.ts';

const file = (...lines: string[]) => ({
  content: Buffer.from(lines.join('\n')).toString('base64'),
});

const clientNames = async (provider: Caller) =>
  (await provider.call(listClients, {})).companies.map(({ name }) => name);

onEachDatabase((newPlace) => {
  test('the preview names each problem, the good rows go in, and never twice', async () => {
    const server = await startTestServer(await newPlace(), { env: withQuotas({ clients: 3 }) });
    const provider = await addProvider(server);
    await provider.call(createClient, { name: 'Old' });
    const list = file(
      'Name;Email',
      'Acme;IT@acme.example',
      ';lost@example.com',
      'Bad;nobody',
      ' ACME ;',
      'old;',
      `Staff;${provider.email}`,
      'Beta;',
      'Late;',
      '---;',
    );

    const { rows } = await provider.call(previewClientImport, list);
    expect(rows.map(({ row, problem }) => [row, problem])).toEqual([
      [2, null],
      [3, 'The name is missing.'],
      [4, 'The admin email is not one correct address.'],
      [5, 'The same name as row 2.'],
      [6, 'Already a client.'],
      [7, expect.stringContaining('The admin is a member of')],
      [8, null],
      [9, "Over the plan's limit of 3 clients."],
      [10, 'The name has no letter or digit.'],
    ]);
    expect(await clientNames(provider)).toEqual(['Old']);

    const answers = await Promise.all([1, 2].map(() => provider.call(importClients, list)));
    const added = answers.flatMap((answer) => answer.added);
    expect(added.map(({ name }) => name)).toEqual(['Acme', 'Beta']);
    expect(await clientNames(provider)).toEqual(['Acme', 'Beta', 'Old']);
    const token = added[0]!.adminInvite!.link!.split('/').at(-1)!;
    expect(await server.client().call(readInvite, { token })).toMatchObject({
      email: 'it@acme.example',
      role: 'ADMIN',
      companyName: 'Acme',
    });
  });

  test('a failure part of the way through adds nobody', async () => {
    const server = await startTestServer(await newPlace(), { env: withQuotas({ members: 0 }) });
    const provider = await addProvider(server);
    const list = file('Name,Email', 'Acme,', 'Beta,it@beta.example');
    expect((await provider.refusal(importClients, list)).code).toBe('QUOTA_EXCEED');
    expect(await clientNames(provider)).toEqual([]);
    await provider.call(importClients, { ...list, invitesAdmins: false });
    expect(await clientNames(provider)).toEqual(['Acme', 'Beta']);
  });

  test('the filled template imports, with a link for each admin when mail is down', async () => {
    const env = {
      PARAPET_SMTP_URL: `smtp://127.0.0.1:${await freePort()}?tls=off`,
      PARAPET_MAIL_FROM: 'parapet@example.com',
    };
    const provider = await addProvider(await startTestServer(await newPlace(), { env }));
    const header = Buffer.from((await provider.call(getClientTemplate, {})).content).toString();
    const rows = Array.from({ length: 7 }, (_, index) => `Acme ${index},it${index}@example.com`);
    const { added } = await provider.call(importClients, file(header, ...rows));
    expect(added.map(({ adminInvite }) => adminInvite)).toMatchObject(
      rows.map(() => ({
        link: expect.stringContaining('/invite/'),
        mail: { error: expect.any(String) },
      })),
    );
  });
});
