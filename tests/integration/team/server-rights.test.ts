import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { settingsColumn } from '../../../src/server/sources/settings.ts';
import { getAwsSetup, validateAws } from '../../../src/shared/contract/aws.ts';
import { startScan } from '../../../src/shared/contract/integrations.ts';
import { addSource } from '../../support/server-scans.ts';
import { settledAccount, startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const userArn = 'arn:aws:iam::123456789012:role/parapet';

test("a team server's AWS identity does nothing for a company but assume a role with its own external id", async () => {
  const asked: URLSearchParams[] = [];
  const sts = createServer((request, response) => void deny(request, response));
  async function deny(request: IncomingMessage, response: ServerResponse) {
    asked.push(new URLSearchParams(await text(request)));
    response
      .writeHead(403)
      .end('<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>');
  }
  onTestFinished(() => void sts.close());
  await once(sts.listen(0, '127.0.0.1'), 'listening');
  const aws = `http://127.0.0.1:${(sts.address() as any).port}`;
  const server = await startTestServer({ dataDir: tempFolder() }, { isLocal: false, aws });
  const [operator, other] = [await server.addUser(), await server.addUser()];
  const [own, others] = await Promise.all(
    [operator, other].map((each) => each.call(getAwsSetup, {})),
  );
  expect(own).toMatchObject({
    mayUseLocalCredentials: false,
    mayUseServerIdentity: true,
    profiles: [],
  });

  for (const input of [
    {},
    { userArn, access: { type: 'profile', profile: 'default' } },
    { userArn, detailed_value: { external_id: others!.externalId } },
  ] as const) {
    expect((await operator.refusal(validateAws, input)).code).toBe('FORBIDDEN');
  }

  // As an account arrives that was moved from a laptop.
  const { id } = await addSource(server, operator);
  const settings = settingsColumn.write({
    type: 'aws',
    access: { type: 'ambient' },
    regions: [],
    scansPublicEndpoints: false,
    readsConfigResults: false,
  });
  await operator.tenant.write((db) => db.updateTable('sources').set({ settings }).execute());
  await operator.call(startScan, { companyId: operator.companyId, id });
  expect((await settledAccount(operator)).error).toMatchObject({
    needsReconnect: true,
    message: expect.stringContaining('may only assume a role'),
  });
  expect(asked).toEqual([]);

  await operator.attempt(validateAws, { userArn });
  expect(asked.map((query) => [query.get('Action'), query.get('ExternalId')])).toEqual([
    ['AssumeRole', own!.externalId],
  ]);
});
