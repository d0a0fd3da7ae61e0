import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { runNpm } from '../../../bin/launcher/npm.js';
import { installOnce, isInstalled } from '../../../bin/launcher/tools.js';
import { BUILDER_VERSION, builderSettings } from '../../../build/settings.ts';
import { peer, REPOSITORY, titleWith } from '../../support/peers.ts';

const RELEASE = {
  PARAPET_UPDATE_FEED: 'https://example.com/parapet',
  PARAPET_PUBLISHER: 'Example Ltd',
  CSC_LINK: 'certificate.p12',
};
const settingsOf = (env = {}, platform: NodeJS.Platform = 'linux') =>
  JSON.parse(JSON.stringify(builderSettings(env, platform)));

/** Only the one file, since the builder itself takes 95 MB. */
async function fetchSchema() {
  const folder = join(REPOSITORY, '.tools', `builder-schema-${BUILDER_VERSION}`);
  await installOnce(folder, async () => {
    mkdirSync(folder, { recursive: true });
    await runNpm(folder, ['pack', '--silent', `app-builder-lib@${BUILDER_VERSION}`]);
    const archive = `app-builder-lib-${BUILDER_VERSION}.tgz`;
    execFileSync('tar', ['-xzf', archive, 'package/scheme.json'], { cwd: folder });
  }).catch(console.error);
  const path = isInstalled(folder) ? join(folder, 'package/scheme.json') : undefined;
  return peer("electron-builder's schema", path, 'npm test, where npm can reach its registry');
}
const schema = await fetchSchema();

describe.skipIf(schema.missing)(titleWith(schema, "electron-builder's own schema"), () => {
  test('takes the settings, signed and unsigned, and not a misspelt one', () => {
    const ajv = new Ajv({ strict: false, code: { optimize: false } });
    const validate = ajv.compile(JSON.parse(readFileSync(schema.path!, 'utf8')));
    for (const settings of [settingsOf(), settingsOf(RELEASE, 'darwin')]) {
      expect(validate(settings) || validate.errors).toBe(true);
    }
    expect(validate({ ...settingsOf(), electronFuses: { runAsNod: false } })).toBe(false);
  });
});

test('the fuses leave no way to run other code as the app', () => {
  expect(settingsOf().electronFuses).toMatchObject({
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    enableCookieEncryption: true,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
  });
  const resets = (env: object) => settingsOf(env, 'darwin').electronFuses.resetAdHocDarwinSignature;
  expect([resets({}), resets(RELEASE)]).toEqual([true, false]);
});

test('what the app needs at launch is packed as it needs it', () => {
  const { win, mac, linux, ...settings } = settingsOf(RELEASE);
  expect(settings).toMatchObject({
    appId: 'app.parapet.desktop',
    npmRebuild: false,
    asarUnpack: expect.arrayContaining(['**/*.node']),
    protocols: [{ schemes: ['parapet'] }],
    appImage: { executableArgs: [] },
  });
  expect(mac.target).toContainEqual(expect.objectContaining({ target: 'zip' }));
  expect(win.signtoolOptions.publisherName).toBe('Example Ltd');
  for (const { icon } of [win, mac, linux]) expect(existsSync(join(REPOSITORY, icon))).toBe(true);
});

test('an installer has a feed only if it was given a safe one', () => {
  expect(settingsOf(RELEASE).extraMetadata.updateFeed).toBe(RELEASE.PARAPET_UPDATE_FEED);
  expect(settingsOf().extraMetadata).not.toHaveProperty('updateFeed');
  expect(() => settingsOf({ PARAPET_UPDATE_FEED: 'http://example.com' })).toThrow('https');
});
