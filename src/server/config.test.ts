import { expect, test } from 'vitest';
import { readConfig } from './config.ts';

test('an empty setting is an absent one', () => {
  expect(readConfig({ PARAPET_PUBLIC_URL: '', PARAPET_CONNECTION_QUOTA: '' })).toEqual(
    readConfig({}),
  );
});

test('every bad setting is named', () => {
  expect(() =>
    readConfig({ PARAPET_PUBLIC_URL: 'parapet.example', PARAPET_CONNECTION_QUOTA: 'many' }),
  ).toThrow(
    'PARAPET_PUBLIC_URL must be an http or https URL. PARAPET_CONNECTION_QUOTA must be a number.',
  );
});
