import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../../tests/support/property.ts';
import { idOf, parseArn } from './arn.ts';
import { parsePolicy } from './policy/document.ts';
import { parseCredentialReport } from './reads/credential-report.ts';
import { secretsInUserData } from './secrets.ts';

test('an ARN gives back its parts, whatever its resource holds', async () => {
  const part = textOf('a', '1', '-');
  await forAll(
    [
      fc.record({ partition: part, service: part, region: part, account: part }),
      textOf('a', ':', '/'),
      part,
    ],
    (head, path, id) => {
      const resource = `${path}/${id}`;
      const arn = ['arn', head.partition, head.service, head.region, head.account, resource].join(
        ':',
      );
      expect([parseArn(arn), idOf(arn)]).toEqual([{ ...head, resource }, id]);
    },
  );
});

test('a policy reads the same encoded or plain, in any order, and with or without brackets', async () => {
  const values = fc.array(textOf('s3:', '*', '%', '%41', '+', ' ', '"'), {
    minLength: 1,
    maxLength: 3,
  });
  await forAll([values, values], (Action, Resource) => {
    const bare = (list: string[]) => (list.length === 1 ? list[0] : list.toReversed());
    const usual = parsePolicy(
      JSON.stringify({ Statement: [{ Effect: 'Allow', Action, Resource }] }),
    );
    const other = {
      Statement: { Resource: bare(Resource), Action: bare(Action), Effect: 'allow' },
    };
    expect(parsePolicy(encodeURIComponent(JSON.stringify(other)))).toEqual(usual);
    expect(new Set(usual.Statement[0]!.Resource)).toEqual(new Set(Resource));
  });
});

test('a credential report reads the same in any order of columns and case of flags', async () => {
  const AT = '2024-03-01T10:00:00+00:00';
  await forAll(
    [fc.tuple(fc.boolean(), fc.boolean(), fc.boolean(), fc.boolean()), fc.boolean(), fc.nat(11)],
    (flags, isUpper, turn) => {
      const [password, mfa, first, second] = flags.map((flag) =>
        isUpper ? `${flag}`.toUpperCase() : `${flag}`,
      );
      const cells = Object.entries({
        user: 'ada',
        user_creation_time: AT,
        password_enabled: password,
        password_last_changed: AT,
        password_last_used: 'no_information',
        mfa_active: mfa,
        access_key_1_active: first,
        access_key_1_last_rotated: AT,
        access_key_1_last_used_date: 'N/A',
        access_key_2_active: second,
        access_key_2_last_rotated: AT,
        access_key_2_last_used_date: AT,
      });
      const turned = [...cells.slice(turn), ...cells.slice(0, turn)];
      const csv = [0, 1].map((side) => turned.map((cell) => cell[side]).join()).join('\n');
      const read = parseCredentialReport(csv, 0).users.get('ada')!.credentials;
      const hasKeyUsed = (day: string | null) => read.keys.some(({ usedOn }) => usedOn === day);
      expect([
        read.password !== null,
        read.hasMfa,
        hasKeyUsed(null),
        hasKeyUsed('2024-03-01'),
      ]).toEqual(flags);
    },
  );
});

test('a secret in user data is found on its line, and never quoted', async () => {
  const filler = fc.array(
    fc.constantFrom('#!/bin/sh', '', 'PASSWORD=$FROM_VAULT', 'yum update -y'),
  );
  const secret = fc.stringMatching(/^[a-z]\d[A-Za-z\d]{10,20}$/);
  const form = fc.constantFrom(
    'DB_PASSWORD=§',
    'password: "§"',
    'mysql -u root -p§',
    'curl https://me:§@db.example/',
  );
  await forAll([filler, secret, form, fc.boolean()], (before, value, line, isZipped) => {
    const bytes = Buffer.from([...before, line.replace('§', value), ...before].join('\n'));
    expect(secretsInUserData((isZipped ? gzipSync(bytes) : bytes).toString('base64'))).toEqual([
      { place: `line ${before.length + 1}`, kind: 'password' },
    ]);
  });
});
