import { expect, test } from 'vitest';
import { externalUrl, isTrustedSender, isUiUrl } from './addresses.ts';

test.each([
  ['app://ui/', true],
  ['app://ui/cloud-security?oppo_id=1', true],
  ['app://ui.example.test/', false],
  ['app://ui@other/', false],
  ['app://ui:1/', false],
  ['other://ui/', false],
  ['https://ui/', false],
  ['about:blank', false],
  ['', false],
])("%j is the app's own page: %s", (address, expected) => {
  expect(isUiUrl(address)).toBe(expected);
});

test.each([
  ['https://docs.example.test/a b', 'https://docs.example.test/a%20b'],
  ['http://docs.example.test/', null],
  ['file:///tmp/report', null],
  ['javascript:void 0', null],
  ['not an address', null],
])('%j opens in the browser as %j', (address, expected) => {
  expect(externalUrl(address)).toBe(expected);
});

test("trusts only the window's top frame while it shows the app", () => {
  const mainFrame = { url: 'app://ui/dashboard' };
  const elsewhere = { url: 'https://example.test/' };
  expect(isTrustedSender(mainFrame, mainFrame)).toBe(true);
  expect(isTrustedSender({ ...mainFrame }, mainFrame)).toBe(false);
  expect(isTrustedSender(elsewhere, elsewhere)).toBe(false);
  expect(isTrustedSender(null, undefined)).toBe(false);
});
