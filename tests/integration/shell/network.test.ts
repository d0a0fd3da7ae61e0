import { execFile, execFileSync } from 'node:child_process';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { callRoute, type Transport } from '../../../src/shared/client.ts';
import { register } from '../../../src/shared/contract/auth.ts';
import { validateAws } from '../../../src/shared/contract/aws.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../../support/browser-server.ts';
import { findProgram, peer, REPOSITORY, titleWith } from '../../support/peers.ts';
import { tempFolder } from '../../support/temp-folder.ts';
import { BEHIND_PROXY, listen, startProxy } from './proxy.ts';

const openssl = peer('OpenSSL', findProgram('openssl'), 'apt-get install openssl');
const LOGIN = `Basic ${btoa('me:p@ss')}`;

// Only on Linux can a test add to the system's certificates, with SSL_CERT_FILE.
describe.skipIf(openssl.missing || process.platform !== 'linux')(
  titleWith(openssl, 'behind a proxy, with a certificate that only the system trusts'),
  () => {
    let pem: string;
    beforeAll(() => {
      const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 1 -subj /CN=test -addext subjectAltName=DNS:${BEHIND_PROXY},IP:127.0.0.1`;
      pem = execFileSync(openssl.path!, options.split(' '), { encoding: 'utf8', stdio: 'pipe' });
    });

    async function setUp() {
      const reached: string[] = [];
      const provider = createServer({ key: pem, cert: pem }, ({ url, headers }, response) => {
        reached.push(headers.host!);
        if (url === '/moved') response.writeHead(302, { location: `https://127.0.0.1:${port}/` });
        else response.writeHead(401);
        response.end();
      });
      const port = await listen(provider);
      const proxy = await startProxy();
      onTestFinished(() => [proxy, provider].forEach((server) => server.close()));
      const folder = tempFolder({ 'system.pem': pem });
      const env = isolatedEnv(folder, {
        https_proxy: `http://me:p%40ss@${proxy.address}`,
        no_proxy: 'other.test',
        SSL_CERT_FILE: join(folder, 'system.pem'),
        PARAPET_ACCESS_TOKEN: 'testing',
      });
      const run = (args: string[], more = {}): Promise<{ stdout: string; stderr: string }> =>
        promisify(execFile)(process.execPath, args, { env: { ...env, ...more } }).catch(
          (ended) => ended,
        );
      return { port, host: `${BEHIND_PROXY}:${port}`, reached, proxy, env, run };
    }

    test.each(['aws', 'slack'])('parapet scan %s reaches its provider', async (platform) => {
      const { host, reached, proxy, run } = await setUp();
      const flags = platform === 'aws' ? [] : ['--api-url', `https://${host}`];
      const { stderr } = await run([BUILT_CLI, 'scan', platform, ...flags], {
        AWS_ENDPOINT_URL: `https://${host}`,
      });
      expect(reached, stderr).toContain(host);
      expect(proxy.seen).toContainEqual({ target: host, login: LOGIN });
    });

    test("an AWS profile's own call for its role goes the same way", async () => {
      const { host, reached, run } = await setUp();
      const keys = 'aws_access_key_id=testing\naws_secret_access_key=testing';
      const role = 'role_arn=arn:aws:iam::123456789012:role/a\nsource_profile=keys';
      const folder = tempFolder({ config: `[profile keys]\n${keys}\n[profile role]\n${role}` });
      const { stderr } = await run([BUILT_CLI, 'scan', 'aws'], {
        AWS_ENDPOINT_URL: `https://${host}`,
        AWS_CONFIG_FILE: join(folder, 'config'),
        AWS_PROFILE: 'role',
      });
      expect(reached, stderr).toContain(host);
      expect(stderr).toContain('"role"');
    });

    test('parapet serve reaches it too', async () => {
      const { host, reached, env } = await setUp();
      const serve = [process.execPath, BUILT_CLI, 'serve', '--port', '0'];
      const server = await startBrowserServer(serve, {
        ...env,
        AWS_ENDPOINT_URL: `https://${host}`,
      });
      onTestFinished(async () => expect(await server.stop()).toBe(0));
      const transport: Transport = (path, request) => fetch(server.origin + path, request);
      const { value }: any = await callRoute(transport, register, {
        companyName: 'Example Company',
        firstName: 'Test',
        lastName: 'Admin',
        email: 'admin@example.com',
        password: 'three quiet harbours at dusk',
        setupCode: server.url.split('#setup=')[1],
      });
      const headers = { authorization: `Bearer ${value.token}` };
      await callRoute(transport, validateAws, {}, { headers });
      expect(reached).toContain(host);
    });

    const script = (body: string) => [
      '--input-type=module',
      '--eval',
      `import { followNetworkSettings } from '${REPOSITORY}/src/scanner/network/network.ts';
       await followNetworkSettings();
       console.log(await ${body}.catch((error) => (error.cause ?? error).message));`,
    ];

    test('a redirect to loopback leaves the proxy', async () => {
      const { host, port, reached, proxy, run } = await setUp();
      await run(script(`fetch('https://${host}/moved')`));
      expect(reached).toEqual([host, `127.0.0.1:${port}`]);
      expect(proxy.seen.map(({ target }) => target)).toEqual([host]);
    });

    test('a plain TLS client, as for mail and MTA-STS, trusts what the system does', async () => {
      const { port, run } = await setUp();
      const connecting = script(`new Promise((resolve, reject) => {
        const socket = process.getBuiltinModule('tls').connect(${port}, '127.0.0.1');
        socket.on('error', reject).on('secureConnect', () => (socket.destroy(), resolve('trusted')));
      })`);
      expect((await run(connecting)).stdout).toBe('trusted\n');
      expect((await run(connecting, { SSL_CERT_FILE: undefined })).stdout).toContain('self-signed');
    });

    test('an unusable proxy is named, and nothing is sent', async () => {
      const { host, reached, run } = await setUp();
      const { stdout } = await run(script(`fetch('https://${host}')`), { https_proxy: 'ftp://p' });
      expect([stdout, reached]).toEqual([expect.stringContaining('HTTPS_PROXY must be'), []]);
    });
  },
);
