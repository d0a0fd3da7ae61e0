import { expect, test } from 'vitest';
import type { Facts, ScanResult } from '../../engine/result.ts';
import { gapOf } from '../../engine/read.ts';
import { publicEndpointsOf } from './aws-endpoints.ts';
import { siteAsset } from './define.ts';

function scanOf(...all: Facts[]): ScanResult {
  const assets = all.map((facts, index) => ({
    ...siteAsset(String(index)),
    kind: facts.instance ? 'instance' : 'load-balancer',
    facts,
  }));
  return {
    platform: 'AWS',
    account: '1',
    rules: [],
    assets,
    findings: [],
    hidden: [],
    dataTimes: [],
  };
}

const loadBalancer = { isInternetFacing: true, dnsName: 'Shop.example' };
const listeners = [
  { protocol: 'HTTP', port: 80 },
  { protocol: 'HTTPS', port: 443 },
  { protocol: 'HTTP', port: 8080 },
];

test('only what the internet can reach is an endpoint, each once', () => {
  const result = scanOf(
    { loadBalancer, listeners },
    { loadBalancer: { isInternetFacing: false, dnsName: 'inner.example' }, listeners },
    { instance: { state: 'running', publicAddresses: ['192.0.2.1'] } },
    { instance: { state: 'stopped', publicAddresses: ['192.0.2.2'] } },
  );
  expect(publicEndpointsOf(result)).toEqual([
    'http://shop.example:8080/',
    'https://192.0.2.1/',
    'https://shop.example/',
  ]);
});

test('a hidden listing or unread listeners leave the endpoints unknown', () => {
  const hidden = [
    { kind: 'instance', region: null, gap: gapOf('denied', 'ec2:DescribeInstances') },
  ];
  expect(publicEndpointsOf({ ...scanOf(), hidden })).toBeNull();
  expect(publicEndpointsOf(scanOf({ loadBalancer }))).toBeNull();
});
