import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Tenant } from '../../src/server/db/tenant.ts';
import { newId } from '../../src/server/ids.ts';
import { insertSource, scheduleFrom } from '../../src/server/sources/queries.ts';
import { settingsColumn } from '../../src/server/sources/settings.ts';
import { parseTarget } from '../../src/shared/domain/web-target.ts';

/** A site with one urgent fault, whose scan spends its time waiting. It is due at once. */
export async function addSlowSite(tenant: Tenant, delayMs: number) {
  const server = createServer(({ url }, response) => {
    const body = {
      '/': '<!doctype html><title>Home</title>',
      '/.env': 'APP_KEY=made-up\nDB_PASSWORD=made-up\n',
    }[url!];
    const type = url === '/' ? 'text/html' : 'text/plain';
    setTimeout(
      () => response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body),
      delayMs,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const { url, name } = parseTarget(`http://127.0.0.1:${port}`) as { url: string; name: string };
  const id = newId();
  const settings = settingsColumn.write({
    type: 'site',
    url,
    allowsPrivate: true,
    ports: [port],
  });
  const source = {
    id,
    platform: 'SWEEPER',
    account_id: name,
    name: '',
    secret: null,
    settings,
  } as const;
  await tenant.write((db) => insertSource(db, { ...source, ...scheduleFrom(0, 24) }, Date.now()));
  return {
    id,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}
