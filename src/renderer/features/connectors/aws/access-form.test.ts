import { expect, test } from 'vitest';
import { connectionSchema } from './access-form.ts';

const typed = {
  profile: 'audit',
  accessKeyId: ' testing ',
  secretAccessKey: 'secret',
  sessionToken: ' ',
  userArn: 'arn:aws:iam::123456789012:role/Audit',
  external_id: 'external',
};

test('keys that were typed and then set aside are not sent', () => {
  expect(connectionSchema('profile', false).parse(typed)).toStrictEqual({
    access: { type: 'profile', profile: 'audit' },
  });
});

test('a role goes with the identity that assumes it', () => {
  expect(connectionSchema('keys', true).parse(typed)).toEqual({
    access: { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'secret' },
    userArn: typed.userArn,
    detailed_value: { external_id: 'external' },
  });
});

test('every missing field is named at once', () => {
  const { error } = connectionSchema('keys', true).safeParse({
    ...typed,
    accessKeyId: '',
    userArn: '',
  });
  expect(error?.issues.map(({ path, message }) => [path[0], message])).toEqual([
    ['accessKeyId', 'Access key ID is required!'],
    ['userArn', 'Role ARN is required!'],
  ]);
});
