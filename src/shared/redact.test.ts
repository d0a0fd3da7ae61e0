import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact } from './redact.ts';

const SECRET = 'planted-secret';

test.each([
  `GET /oauth/callback?code=${SECRET}&state=${SECRET}&session_state=${SECRET}`,
  `grant_type=refresh_token&refresh_token=${SECRET}&client_secret=${SECRET}`,
  `http://127.0.0.1:7273/#setup=${SECRET}`,
  `app://ui/invite/${SECRET} did not load`,
  `Authorization: Bearer ${SECRET}`,
  `http://user:p@${SECRET}@proxy.example:3128`,
  `https://bucket.example/?X-Amz-Signature=${SECRET}&X-Amz-Security-Token=${SECRET}`,
  inspect({ code: SECRET, state: SECRET, headers: { 'set-cookie': `id=${SECRET}` } }),
  JSON.stringify({ password: `it's "a" \\ ${SECRET}`, secretAccessKey: SECRET }),
  JSON.stringify({ body: JSON.stringify({ access_token: SECRET, code: SECRET }) }),
  JSON.stringify({ key: `-----BEGIN PRIVATE KEY-----\nplanted\n-----END PRIVATE KEY-----` }),
  `the reply was ${JSON.stringify({ refresh_token: SECRET, code: SECRET })}`,
  JSON.stringify({ headers: { 'set-cookie': [SECRET] } }),
  ...['parapet_', 'eyJ', 'xoxp-', 'ya29.', '1//'].map((start) => `got ${start}${SECRET}-abc`),
  `an unnamed Zx9${SECRET}${SECRET}Q1`,
  `planted/${'a'.repeat(35)}=`,
])('hides the secret in %s', (line) => {
  expect(redact(line)).not.toContain('planted');
  expect(redact(line)).toContain('[hidden]');
});

test.each([
  '{"level":40,"user":"0192e4a1-7c3b-7def-8a21-5b6c7d8e9f01","code":"FORBIDDEN"}',
  inspect({ code: 'ENOENT', path: '/Users/Ann/Library/Application Support/Parapet/data' }),
  'The server stopped unexpectedly, with exit code 1.',
  'at scan (file:///opt/Parapet/resources/app.asar/out/main/runner-Bx3_k9Qa.js:12:3)',
  'aws-iam-root-access-key-and-another-long-rule-2 failed at https://example.com/a?page=2',
])('leaves %s as it is', (line) => {
  expect(redact(line)).toBe(line);
});

test('a line of JSON stays JSON', async () => {
  const pieces = [
    '"',
    "'",
    '\\',
    '\n',
    ' ',
    ':',
    '@',
    'token',
    'code',
    '=',
    '://',
    'Ab1'.repeat(12),
  ];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  const entry = fc.dictionary(fc.constantFrom('msg', 'token', 'code', 'state'), text);
  await fc.assert(
    fc.property(entry, (value) => {
      expect(Object.keys(JSON.parse(redact(JSON.stringify(value))))).toEqual(Object.keys(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});
