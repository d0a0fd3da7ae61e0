import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe } from 'vitest';
import {
  type FetchPolicy,
  fetchPolicy,
} from '../../../src/scanner/platforms/email-dns/policy-fetch.ts';
import { nsd } from '../../support/email-dns/server.ts';
import { findProgram, peer, titleWith } from '../../support/peers.ts';
import { testCases } from './cases.ts';

const openssl = peer('OpenSSL', findProgram('openssl'), 'apt-get install openssl');
const needed = nsd.missing ? nsd : openssl;

const HOST = 'mta-sts.site.example';
const MX = ['@ MX 1 a.mx', '@ MX 2 b.mx'];
const RECORD = '_mta-sts TXT v=STSv1; id=20260101';
// It only has to pass the guard: every request is sent to the server below instead.
const PUBLIC = 'A 93.184.215.14';
const SITE = [...MX, RECORD, `mta-sts ${PUBLIC}`];

const policy = (mode = 'enforce', mx = '*.MX.site.example', age = 604800) =>
  `version: STSv1\r\nmode: ${mode}\r\nmx: ${mx}\r\nmax_age: ${age}\r\n`;

describe.skipIf(needed.missing)(titleWith(needed, 'MTA-STS'), () => {
  let server: Server;
  let pem: string;
  let listener: RequestListener;
  beforeAll(async () => {
    const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 1 -subj /CN=${HOST}`;
    pem = execFileSync(openssl.path!, options.split(' '), { encoding: 'utf8', stdio: 'pipe' });
    server = createServer({ key: pem, cert: pem }, (request, response) => {
      const isAsked = request.headers.host === HOST && request.url === '/.well-known/mta-sts.txt';
      return isAsked ? listener(request, response) : response.end(policy());
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
  });
  afterAll(() => server?.close().closeAllConnections());

  function served(
    answer: string | RequestListener,
    changes: Partial<Parameters<FetchPolicy>[0]> = {},
  ) {
    const local: FetchPolicy = (request) => {
      listener = typeof answer === 'string' ? (_request, response) => response.end(answer) : answer;
      const { port } = server.address() as AddressInfo;
      return fetchPolicy({ ...request, ca: pem, ...changes, address: '127.0.0.1', port });
    };
    return { domain: 'site.example', fetchPolicy: local };
  }
  const status = (code: number) =>
    served((_request, response) => response.writeHead(code, { location: '/moved' }).end(policy()));

  testCases(
    {
      'dns-mta-sts': [
        ['pass', [], 'enforced', served(policy())],
        [
          'pass',
          [],
          'every MX',
          served(policy('enforce', 'a.mx.site.example\nmx: b.mx.site.example')),
        ],
        ['fail', [], 'mode testing', served(policy('testing'))],
        ['fail', [], 'not cover b.mx', served(policy('enforce', 'a.mx.site.example'))],
        ['fail', [], 'not cover a.mx', served(policy('enforce', '*.site.example'))],
        ['fail', [], 'max_age', served(policy('enforce', '*.mx.site.example', 0))],
        ['fail', [], 'version', served('<html>Parked</html>')],
        ['fail', [], '64 KB', served(policy() + '\n'.repeat(70_000))],
        ['fail', [], 'redirect', status(301)],
        ['fail', [], 'status 404', status(404)],
        ['fail', [], 'self-signed', served(policy(), { ca: undefined })],
        ['fail', [], 'for another name', served(policy(), { host: 'mta-sts.other.example' })],
        ['unknown', [], 'status 503', status(503)],
        ['unknown', [], 'no answer in time', served(() => {}, { timeoutMs: 50 })],
        [
          'unknown',
          [],
          'no answer in time',
          served((_request, response) => response.write(policy()), { timeoutMs: 100 }),
        ],
        [
          'unknown',
          [],
          '',
          served(
            ({ socket }) =>
              socket.write('HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n'),
            { timeoutMs: 100 },
          ),
        ],
        ['unknown', [], 'ECONNRESET', served((request) => request.socket.destroy())],
        ['fail', MX, 'no MTA-STS record'],
        ['fail', [...MX, RECORD, `${RECORD}2`], 'more than one'],
        ['fail', [...MX, '_mta-sts TXT v=STSv1; id=2026-01-01'], 'no id'],
        ['fail', [...MX, RECORD], 'has no address'],
        // These cases have no way to fetch, so even a broken guard would contact nothing.
        ['unknown', [...MX, RECORD, 'mta-sts A 10.0.0.1'], 'not public'],
        ['unknown', [...SITE, 'mta-sts AAAA fd00::1'], 'not public'],
        ['unknown', 'SERVFAIL'],
        ['none', ['@ MX 0 .']],
        ['none', ['@ A 192.0.2.1']],
      ],
    },
    { 'site.example': SITE },
  );
});
