import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { secretsInUserData, secretsInVariables } from './secrets.ts';

const kindsIn = (text: string) =>
  secretsInUserData(Buffer.from(text).toString('base64')).map(({ kind }) => kind);

test.each([
  ['export AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE', 'access key'],
  ['aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY', 'access key'],
  ['echo "-----BEGIN OPENSSH PRIVATE KEY-----"', 'private key'],
  ['DB_PASSWORD="correct horse"', 'password'],
  ['  password: hunter22', 'password'],
  ['{"host":"db","dbPassword":"hunter22"}', 'password'],
  ['docker run -e MYSQL_PWD=hunter22 app', 'password'],
  ['docker login --password hunter22', 'password'],
  ['URL=postgres://app:hunter22@db.example.com/app', 'password'],
  ['echo "root:hunter22" | chpasswd', 'password'],
  ['echo hunter22 | sudo passwd --stdin ec2-user', 'password'],
  ['net user Administrator "Hunter22!"', 'password'],
  ['$p = ConvertTo-SecureString "Hunter22!" -AsPlainText -Force', 'password'],
  ['mysql -u root -phunter22 shop', 'password'],
  ['CLIENT_SECRET=8f3a9c1e7b2d4f6a8c0e', 'password'],
])('%s is found', (text, kind) => {
  expect(kindsIn(text)).toEqual([kind]);
});

test.each([
  'DB_PASSWORD=$(aws secretsmanager get-secret-value --secret-id db)',
  'DB_PASSWORD="${FROM_VAULT}"',
  'password: {{resolve:ssm-secure:db}}',
  'PASSWORD_FILE=secrets.txt',
  'DB_PASSWORD=/run/secrets/db',
  'DB_SECRET=production/database',
  'PasswordAuthentication no',
  'lock_passwd: true',
  'admin ALL=(ALL) NOPASSWD:/usr/bin/systemctl',
  'aws ecr get-login-password | docker login --password-stdin',
  'password = os.environ["DB"]',
  'URL=postgres://app:$PASSWORD@db.example.com:5432/app',
  'echo "root:$FROM_VAULT" | chpasswd',
  'echo "$FROM_VAULT" | passwd --stdin ec2-user',
  'net user Administrator /active:yes',
  'net user "Build Agent" /delete',
  'ConvertTo-SecureString "$fetched" -AsPlainText -Force',
  'mysql -u root -p"$FROM_VAULT" --port 3306',
  'mysql -u root -p shop',
  'docker run --name mysql -p3306:3306 mysql',
  '-----BEGIN CERTIFICATE-----',
  '',
])('%j is not a secret', (text) => {
  expect(kindsIn(text)).toEqual([]);
});

test('gzipped user data is read, and only the line is kept', () => {
  const zipped = gzipSync('#!/bin/sh\r\nPASSWORD=hunter22\r\n').toString('base64');
  expect(secretsInUserData(zipped)).toEqual([{ place: 'line 2', kind: 'password' }]);
});

test('variables are judged by name and by value', () => {
  const variables = {
    Z_PASSWORD: 'hunter22',
    KEY: 'AKIAIOSFODNN7EXAMPLE',
    DB_PASSWORD: 'arn:aws:secretsmanager:x',
    PASSWORD_LENGTH: '1234',
    STAGE: 'live',
  };
  expect(secretsInVariables(variables)).toEqual([
    { place: 'KEY', kind: 'access key' },
    { place: 'Z_PASSWORD', kind: 'password' },
  ]);
});
