import { expect, test } from 'vitest';
import { readConfig } from './config.ts';

test('an empty setting is an absent one', () => {
  expect(readConfig({ PARAPET_PUBLIC_URL: '', PARAPET_PLANS: '' })).toEqual(readConfig({}));
});

test('every bad setting is named', () => {
  expect(() => readConfig({ PARAPET_PUBLIC_URL: 'parapet.example', PARAPET_PLANS: '[]' })).toThrow(
    'PARAPET_PUBLIC_URL must be an http or https URL. PARAPET_PLANS must be JSON like',
  );
});

test.each([
  ['smtp://mail.example', { port: 587, security: 'starttls', user: '' }],
  [
    'smtps://a%40b:p%2Fw@mail.example',
    { port: 465, security: 'tls', user: 'a@b', password: 'p/w' },
  ],
  ['smtp://mail.example:25?tls=off', { port: 25, security: 'none' }],
])('%s is read as %j', (url, expected) => {
  const env = { PARAPET_SMTP_URL: url, PARAPET_MAIL_FROM: 'parapet@example.com' };
  expect(readConfig(env).smtp).toMatchObject({ host: 'mail.example', ...expected });
  expect(() => readConfig({ PARAPET_SMTP_URL: url })).toThrow('needs PARAPET_MAIL_FROM');
});
