import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { connect, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SiteConnection } from '../../../src/scanner/platforms/sweeper/connection.ts';
import { freePort } from '../free-port.ts';
import { findProgram, peer } from '../peers.ts';

export const nginx = peer(
  'nginx',
  findProgram('nginx') ?? findProgram('nginx', ['/usr/sbin']),
  'apt-get install nginx-light',
);

export const openssl = peer('OpenSSL', findProgram('openssl'), 'apt-get install openssl');

const HOST = 'site.test';
const NEW_CERTIFICATE = `req -x509 -nodes -days 90 -subj /CN=${HOST} -addext subjectAltName=DNS:${HOST}`;
const STRONG_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:P-256';

const AUTHORITY = `[ca]
default_ca = own
[own]
database = index
new_certs_dir = .
rand_serial = yes
default_md = sha256
copy_extensions = copy
policy = names
[names]
commonName = supplied
`;

/** What a careless application behind nginx answers. */
const APPLICATION = `
  add_header Set-Cookie "PHPSESSID=cookie-secret";
  add_header X-Powered-By PHP/5.6.40;
  add_header Referrer-Policy unsafe-url;
  add_header Access-Control-Allow-Origin $http_origin;
  add_header Access-Control-Allow-Credentials true;
  location = /loose { add_header Content-Security-Policy "script-src *"; return 200 Hello; }
  location / { return 200 Hello; }`;

export const WEAK_TLS = 'ssl_protocols TLSv1 TLSv1.1 TLSv1.2; ssl_ciphers ALL:eNULL:@SECLEVEL=0;';

/** Leads a site's ports to listeners of ours. Any other port is refused without being contacted. */
export function dialOnly(ports: Record<number, number>): NonNullable<SiteConnection['dial']> {
  return (_address, port) => {
    if (ports[port]) return connect(ports[port], '127.0.0.1');
    return new Socket().destroy(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }));
  };
}

/** A real nginx on loopback, whose web root holds a repository, a .env and a folder of uploads. */
export async function startNginx(directives: string, { certificate = 'trusted', page = '' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'parapet-nginx-'));
  chmodSync(folder, 0o755);
  const run = (line: string) =>
    execFileSync(openssl.path!, line.split(' '), { cwd: folder, stdio: 'pipe' });
  const signing = '-CA ca.pem -CAkey ca.key';
  const kind = certificate === 'weak' ? '-newkey rsa:1024 -sha1' : `${STRONG_KEY} ${signing}`;
  run(`req -x509 -nodes -days 90 -subj /CN=Authority ${STRONG_KEY} -keyout ca.key -out ca.pem`);
  run(`${NEW_CERTIFICATE} ${kind} -keyout site.key -out site.pem`);
  if (certificate === 'expired') {
    // Only `openssl ca` takes dates in the past, in every version.
    writeFileSync(join(folder, 'ca.cnf'), AUTHORITY);
    writeFileSync(join(folder, 'index'), '');
    run(`req -new -key site.key -subj /CN=${HOST} -addext subjectAltName=DNS:${HOST} -out csr`);
    const dates = '-startdate 200101000000Z -enddate 200201000000Z';
    run(`ca -batch -config ca.cnf -cert ca.pem -keyfile ca.key -in csr -out site.pem ${dates}`);
  }
  for (const name of ['.git', 'uploads']) mkdirSync(join(folder, 'www', name), { recursive: true });
  writeFileSync(join(folder, 'www/.git/HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(folder, 'www/.env'), 'DB_PASSWORD=file-secret\n');

  const [http, https] = await Promise.all([freePort(), freePort()]);
  const application = `unix:${join(folder, 'app.sock')}`;
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; default_type text/html; ${temporary.join(' ')}
      server { listen ${application}; ${APPLICATION} }
      server {
        listen 127.0.0.1:${http}; listen 127.0.0.1:${https} ssl; root www;
        ssl_certificate site.pem; ssl_certificate_key site.key;
        location = / { proxy_pass http://${application}:/${page}; }
        ${directives}
      }
    }`,
  );
  const child = spawn(nginx.path!, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const exited = once(child, 'close');
  async function close() {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }
  // It writes its process id once it is listening.
  while (!existsSync(join(folder, 'nginx.pid'))) {
    if (child.exitCode !== null) {
      await close();
      throw new Error(`nginx did not start:\n${log}`);
    }
    await sleep(10);
  }
  const connection: SiteConnection = {
    url: HOST,
    allowsPrivate: true,
    ca: readFileSync(join(folder, 'ca.pem'), 'utf8'),
    ports: [3306, 3389],
    resolve: async () => ['127.0.0.1'],
    dial: dialOnly({ 80: http, 443: https }),
    paceMs: 0,
  };
  return { connection, http, https, close };
}
