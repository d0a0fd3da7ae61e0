import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../../tests/support/property.ts';
import { encodePath, fitsPattern } from './paths.ts';

test('a name that fits a pattern is one whole segment of the URL, and nothing more', async () => {
  await forAll([textOf('a', '.', '/', ':', '?', '#', '\\', '%2f', '%2e', ' ', 'é')], (name) => {
    const url = new URL(`https://api.example/b/${encodePath(name)}/iam`);
    expect(url.search + url.hash).toBe('');
    const isPlain = !/[/\\]|^\.{0,2}$/.test(name);
    if (isPlain) expect(decodeURIComponent(url.pathname)).toBe(`/b/${name}/iam`);
    if (!name.includes('/')) expect(fitsPattern('/b/*/iam', url.pathname)).toBe(isPlain);
    expect(fitsPattern('/b/*', `/b/a/${encodePath(name)}`)).toBe(false);
  });
});
