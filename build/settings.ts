import manifest from '../package.json' with { type: 'json' };
import { APP_ID, DESKTOP_FILE } from '../src/main/identity.ts';
import { LINK_SCHEME } from '../src/main/links.ts';
import { updateFeed } from '../src/shared/updates.ts';

/** Fetched only to make installers: it would add 280 packages to every `npm ci`. */
export const BUILDER_VERSION = '26.18.1';

export const OUTPUT = 'build/out';

/** The settings for electron-builder. docs/packaging.md lists the variables. */
export function builderSettings(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): object {
  const feed = feedOf(env.PARAPET_UPDATE_FEED);
  const maintainer = env.PARAPET_MAINTAINER || 'Parapet <maintainer@parapet.invalid>';
  const isSigned = Boolean(env.CSC_LINK || env.CSC_NAME);
  return {
    appId: APP_ID,
    productName: manifest.productName,
    directories: { buildResources: 'build', output: OUTPUT },
    artifactName: 'Parapet-${version}-${os}-${arch}.${ext}',
    extraMetadata: {
      author: { name: maintainer.replace(/\s*<.*/, '') },
      homepage: env.PARAPET_HOMEPAGE || 'https://parapet.invalid',
      desktopName: DESKTOP_FILE,
      updateFeed: feed,
    },
    files: [
      'out/{main,preload,renderer}/**',
      'LICENSE',
      '!node_modules/better-sqlite3/{build,deps,src}/**',
      `!node_modules/better-sqlite3/prebuilds/!(${platform}-*)`,
      '!node_modules/pdfmake/{build,src}/**',
      '!node_modules/@aws-sdk/*/dist-types/**',
    ],
    // Both native modules use N-API, so the binaries for Node also serve Electron.
    npmRebuild: false,
    // The system reads these itself. The server and its job thread load from inside the archive.
    asarUnpack: ['**/*.node', 'out/main/icons/**'],
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      grantFileProtocolExtraPrivileges: false,
      enableCookieEncryption: true,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
      // Changing a fuse breaks the signature that Electron comes with.
      resetAdHocDarwinSignature: platform === 'darwin' && !isSigned,
    },
    protocols: [{ name: 'Parapet', schemes: [LINK_SCHEME] }],
    // Without a feed here, nothing that an update needs is written. The app never asks this one.
    publish: { provider: 'generic', url: feed ?? 'https://parapet.invalid/' },
    win: {
      target: 'nsis',
      icon: 'build/icon.ico',
      ...(env.PARAPET_PUBLISHER && { signtoolOptions: { publisherName: env.PARAPET_PUBLISHER } }),
    },
    nsis: { oneClick: true, perMachine: false, createStartMenuShortcut: true },
    mac: {
      // Updates come from the zip.
      target: ['dmg', 'zip'].map((target) => ({ target, arch: ['arm64', 'x64'] })),
      icon: 'build/icon-mac.png',
      category: 'public.app-category.business',
      minimumSystemVersion: '13.0',
      hardenedRuntime: isSigned,
    },
    linux: {
      target: ['deb', 'AppImage'],
      icon: 'build/icons',
      category: 'Utility',
      // `parapet` is the command line.
      executableName: 'parapet-desktop',
      syncDesktopName: true,
      maintainer,
    },
    appImage: {
      // The default is --no-sandbox.
      executableArgs: [],
      // With no version in its name, an update keeps the path that the autostart file holds.
      artifactName: 'Parapet-${arch}.${ext}',
    },
  };
}

function feedOf(given: string | undefined): string | undefined {
  if (!given) return undefined;
  const { data, error } = updateFeed.safeParse(given);
  if (error) throw new Error(`PARAPET_UPDATE_FEED is not usable. ${error.issues[0]?.message}`);
  return data;
}
