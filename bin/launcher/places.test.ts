import { expect, test } from 'vitest';
import { cacheFolder } from './places.js';

test.each([
  ['linux', {}, '/home/a', '/home/a/.cache/parapet'],
  ['linux', { XDG_CACHE_HOME: '/cache' }, '/home/a', '/cache/parapet'],
  ['darwin', {}, '/Users/a', '/Users/a/Library/Caches/Parapet'],
  ['win32', { LOCALAPPDATA: 'D:\\Local' }, 'C:\\Users\\a', 'D:\\Local\\Parapet\\Cache'],
  ['win32', {}, 'C:\\Users\\a', 'C:\\Users\\a\\AppData\\Local\\Parapet\\Cache'],
] as const)('the cache folder on %s with %j', (platform, env, home, expected) => {
  expect(cacheFolder(env, platform, home)).toBe(expected);
});
