import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import packet, { type Packet } from 'dns-packet';
import { expect, onTestFinished, test } from 'vitest';
import { Resolver } from '../../../src/scanner/platforms/email-dns/dns/resolver.ts';
import { parseServer } from '../../../src/scanner/platforms/email-dns/dns/servers.ts';
import { emailDns } from '../../../src/scanner/platforms/email-dns/platform.ts';

const NAME = 'a.example';

/** A server that misbehaves in ways that a real one will not on request. */
async function oddServer(replies: (query: Packet) => (Packet | Buffer)[]) {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  const asked: string[] = [];
  socket.on('message', (message, { port, address }) => {
    const query = packet.decode(message);
    asked.push(query.questions![0]!.name);
    const base = { type: 'response', id: query.id, questions: query.questions } as const;
    for (const reply of replies(query)) {
      socket.send(
        Buffer.isBuffer(reply) ? reply : packet.encode({ ...base, ...reply }),
        port,
        address,
      );
    }
  });
  await once(socket, 'listening');
  onTestFinished(() => void socket.close());
  const { port } = socket.address();
  return { host: '127.0.0.1', port, address: `127.0.0.1:${port}`, asked };
}

const txt = (data: string, name = NAME): Packet => ({ answers: [{ type: 'TXT', name, data }] });
const resolverOf = (...servers: { host: string; port: number }[]) =>
  new Resolver(servers, new AbortController().signal, 5000);

test('replies with another id or question, and noise, are ignored', async () => {
  const server = await oddServer(({ id }) => [
    Buffer.from('noise'),
    { ...txt('wrong id'), id: id! ^ 1 },
    { ...txt('wrong question'), questions: [{ name: 'b.example', type: 'TXT' }] },
    { answers: [...txt('right', 'A.Example').answers!, ...txt('stray', 'b.example').answers!] },
  ]);
  expect(await resolverOf(server).lookup(NAME, 'TXT')).toEqual(['right']);
});

test('a lookup is made once, and goes first to the server that last answered', async () => {
  const refusing = await oddServer(() => [{ flags: 5 }]);
  const working = await oddServer(() => [txt('found')]);
  const dns = resolverOf(refusing, working);
  expect(await dns.lookup(NAME, 'TXT')).toEqual(['found']);
  expect(await dns.lookup('A.example.', 'TXT')).toEqual(['found']);
  expect(await dns.lookup('b.example', 'TXT')).toEqual([]);
  expect([refusing.asked, working.asked]).toEqual([[NAME], [NAME, 'b.example']]);
});

test.each<[string, Packet]>([
  ['REFUSED', { flags: 5 }],
  ['neither holds the name', {}],
  ['pointed to another', { authorities: [{ type: 'NS', name: 'example', data: 'ns.example' }] }],
])('"%s" is a failure, not an empty answer', async (reason, reply) => {
  const server = await oddServer(() => [reply]);
  await expect(resolverOf(server).lookup(NAME, 'TXT')).rejects.toThrow(reason);
});

test('an alias that a reply leaves unfinished is followed', async () => {
  const server = await oddServer(({ questions }) => [
    questions![0]!.name === NAME
      ? { answers: [{ type: 'CNAME', name: NAME, data: 'b.example' }] }
      : txt('found', 'b.example'),
  ]);
  expect(await resolverOf(server).lookup(NAME, 'TXT')).toEqual(['found']);
});

test('a scan cannot begin if the resolver answers nothing at all', async () => {
  const { address } = await oddServer(() => []);
  await expect(
    emailDns.scan({ domain: NAME, dnsServer: address, dnsTimeoutMs: 10 }, { now: 0 }),
  ).rejects.toMatchObject({ name: 'ConnectionError', problem: 'unreachable' });
});

test('a domain that times out on a working resolver is unknown', async () => {
  const { address } = await oddServer(({ questions }) => (questions![0]!.name === '.' ? [{}] : []));
  const connection = { domain: NAME, dnsServer: address, dnsTimeoutMs: 250 };
  const { findings } = await emailDns.scan(connection, { now: 0 });
  expect(findings.map(({ verdict }) => verdict)).toEqual(Array(10).fill('unknown'));
  expect(findings[0]!.evidence).toContain('no answer in time');
});

test('cancelling ends a scan that is waiting', async () => {
  const cancel = new AbortController();
  const { address } = await oddServer(() => {
    cancel.abort(new Error('Cancelled'));
    return [];
  });
  await expect(
    emailDns.scan({ domain: NAME, dnsServer: address }, { now: 0, signal: cancel.signal }),
  ).rejects.toThrow('Cancelled');
});

test.each([
  [{ domain: 'contoso.onmicrosoft.com' }, 'as a domain'],
  [{ dkimSelectors: ['a b'] }, 'as a DKIM selector'],
  [{ dnsServer: '127.0.0.1:99999' }, 'as a DNS server'],
])('%j is refused before any lookup', async (given, message) => {
  const { address, asked } = await oddServer(() => [{}]);
  const scan = emailDns.scan({ domain: NAME, dnsServer: address, ...given }, { now: 0 });
  await expect(scan).rejects.toThrow(message);
  expect(asked).toEqual([]);
});

test.each([
  ['192.0.2.1', { host: '192.0.2.1', port: 53 }],
  ['ns.example:5353', { host: 'ns.example', port: 5353 }],
  ['2001:db8::1', { host: '2001:db8::1', port: 53 }],
  ['[2001:db8::1]:54', { host: '2001:db8::1', port: 54 }],
  ['udp://192.0.2.1', undefined],
])('the server %s is %j', (text, server) => {
  expect(parseServer(text)).toEqual(server);
});
