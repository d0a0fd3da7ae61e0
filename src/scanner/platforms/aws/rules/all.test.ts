import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sortedSet } from '../../../engine/order.ts';
import { catalogue } from '../catalogue.ts';
import { KINDS } from '../kinds.ts';
import { aws } from '../platform.ts';
import { RULES } from './all.ts';

const CATALOGUE = join(import.meta.dirname, '../../../../../../shared/rules.md');

test('there are 70 rules, each with its own code and words', () => {
  expect(RULES).toHaveLength(70);
  for (const field of ['code', 'title', 'description', 'why', 'guide'] as const) {
    expect(new Set(RULES.map((rule) => rule[field])).size).toBe(70);
  }
  for (const rule of RULES) {
    expect(rule.steps.length).toBeGreaterThan(1);
    expect(rule.link).toMatch(/^https:\/\/docs\.aws\.amazon\.com\//);
  }
});

test('every rule has test cases', () => {
  const tests = globSync(join(import.meta.dirname, '**/*.test.ts'))
    .map((path) => readFileSync(path, 'utf8'))
    .join();
  expect(RULES.map(({ code }) => code).filter((code) => !tests.includes(`'${code}'`))).toEqual([]);
});

test('the kinds that are described are those that are listed and judged', () => {
  const listed = Object.values(catalogue.reads).flatMap((read) =>
    'lists' in read ? read.lists : [],
  );
  expect(['account', ...listed].sort()).toEqual(Object.keys(KINDS).sort());
  expect(sortedSet(aws.rules.map(({ asset }) => asset))).toEqual(Object.keys(KINDS).sort());
});

test.skipIf(!existsSync(CATALOGUE))(
  'codes and priorities are those of the shared catalogue',
  () => {
    const rows = [...readFileSync(CATALOGUE, 'utf8').matchAll(/^\| (aws-\S+) \| (\d) /gm)];
    expect(RULES.map(({ code, priority }) => [code, `${priority}`])).toEqual(
      rows.map((row) => row.slice(1)),
    );
  },
);

test('a security group lists the ports that it opens to the internet', () => {
  const rule = (protocol: string, from: number | null, to: number | null, peer: string) => ({
    protocol,
    from,
    to,
    peer,
  });
  const ingress = [
    rule('tcp', 22, 22, '0.0.0.0/0'),
    rule('tcp', 22, 22, '::/0'),
    rule('udp', 1, 9, '::/0'),
    rule('tcp', 80, 80, '10.0.0.0/8'),
  ];
  expect(KINDS['security-group']?.openPorts?.({ securityGroup: { ingress } })).toEqual([
    'TCP 22',
    'UDP 1-9',
  ]);
  expect(KINDS['security-group']?.openPorts?.({})).toEqual([]);
});
