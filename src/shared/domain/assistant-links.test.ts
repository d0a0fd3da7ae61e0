import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { assetLink, isAssistantLink } from './assistant-links.ts';

test('a link is allowed only if it carries a plain id and nothing else', async () => {
  await forAll([textOf('a', '1', '-', '&', '/', '\n', '@', '%', '#')], (id) => {
    expect(isAssistantLink(assetLink(id))).toBe(id !== '' && encodeURIComponent(id) === id);
    expect(isAssistantLink(`/${id}${assetLink('a')}`)).toBe(false);
  });
});
