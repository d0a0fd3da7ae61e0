import { expect, test } from 'vitest';
import {
  daysAgo,
  OWN_ACCOUNT,
  testRule,
  UNREAD,
} from '../../../../../../tests/support/aws-rules.ts';
import type { SecretSighting } from '../../facts.ts';
import { elbHttps } from './elb-https.ts';

const lambda = (runtime: string | null, secrets: SecretSighting[] | null = []) => ({
  function: { runtime, secrets },
});
const secure = (port: number) => ({
  arn: `listener/${port}`,
  port,
  protocol: 'HTTPS',
  redirectsToHttps: false,
});
const balancer = (protocol: string, redirectsToHttps: boolean, changes = {}) => ({
  loadBalancer: { type: 'application', isInternetFacing: true, ...changes },
  listeners: [{ arn: 'listener/1', port: 80, protocol, redirectsToHttps }, secure(443)],
});
const certificate = (daysLeft: number, isInUse = true) => ({
  certificateDetails: { expiresAt: daysAgo(-daysLeft), isInUse, isIssuedByAmazon: false },
});

testRule('aws-lambda-runtime', [
  ['fail', lambda('python3.8'), '2024-10-14'],
  ['fail', lambda('nodejs20.x')],
  ['pass', lambda('python3.10')],
  ['pass', lambda('python3.99')],
  ['none', lambda(null)],
]);
testRule('aws-lambda-env-secret', [
  ['pass', lambda(null)],
  ['fail', lambda(null, [{ place: 'DB_PASSWORD', kind: 'password' }]), 'DB_PASSWORD'],
  ['unknown', lambda(null, null)],
]);
testRule('aws-eks-public-endpoint', [
  ['fail', { clusterEndpoint: { isPublic: true, ranges: ['0.0.0.0/1', '128.0.0.0/1'] } }],
  [
    'fail',
    { clusterEndpoint: { isPublic: true, ranges: ['0.0.0.0/0', '192.0.2.0/24'] } },
    '0.0.0.0/0',
    'public',
  ],
  ['pass', { clusterEndpoint: { isPublic: true, ranges: ['192.0.2.0/24'] } }],
  ['pass', { clusterEndpoint: { isPublic: false, ranges: ['0.0.0.0/0'] } }],
]);
testRule('aws-elb-https', [
  ['fail', balancer('HTTP', false), 'port 80', 'public'],
  ['fail', balancer('HTTP', false, { isInternetFacing: false }), 'port 80', 'none'],
  ['pass', balancer('HTTP', true)],
  ['pass', balancer('HTTPS', false)],
  ['none', balancer('TCP', false, { type: 'network' })],
]);
test.each([
  [[], []],
  [[8443], ['8443']],
  [[442, 443], ['443']],
])('with HTTPS on %j, the command redirects to %j', (ports, expected) => {
  const listeners = [{ ...secure(80), protocol: 'HTTP' }, ...ports.map(secure)];
  const asset = {
    externalId: 'shop',
    resource: 'shop',
    kind: 'load-balancer',
    name: 'shop',
    region: 'eu-west-1',
    createdAt: null,
    facts: { listeners },
  };
  expect(
    elbHttps.snippets(asset, OWN_ACCOUNT).map(({ code }) => /"Port":"(\d+)"/.exec(code)?.[1]),
  ).toEqual(expected);
});
testRule('aws-acm-expiry', [
  ['pass', certificate(31)],
  ['fail', certificate(30), 'expires on 2026-07-15'],
  ['fail', certificate(-1), 'expired'],
  ['none', certificate(-1, false)],
]);
testRule('aws-kms-rotation', [
  ['pass', { keyRotates: true, keyAliases: [] }],
  ['fail', { keyRotates: false, keyAliases: ['alias/a', 'alias/b'] }, 'is alias/a and alias/b.'],
  ['fail', { keyRotates: false, keyAliases: UNREAD }],
  ['none', { keyRotates: null, keyAliases: [] }],
]);
