import { expect, test, vi } from 'vitest';
import type { ScanOptions } from './platform.ts';
import { type AssetRef, readBuilders, ReadError, Unread } from './read.ts';
import { fail, pass, ruleBuilder } from './rule.ts';
import { type Catalogue, runScan } from './scan.ts';

interface TestFacts {
  zone: string;
  box: string;
  colour: string;
  policy: string;
  report: { at: number };
  owner: string;
}

type Call = (what: string) => Promise<void>;

const { listing, detail } = readBuilders<Call, TestFacts>();
const defineRule = ruleBuilder<TestFacts>();
const by = (permission: string) => ({ service: permission.split(':')[0]!, permission });
const ref = (kind: string, name: string, region: string | null): AssetRef => ({
  kind,
  name,
  region,
  externalId: name,
  resource: name,
  createdAt: null,
});
const listed = (name: string, region: string | null) => ({ ...ref('', name, region), fact: name });
const after = async <T>(call: Promise<void>, value: T) => call.then(() => value);
const WORDS = {
  priority: 1,
  title: '',
  description: '',
  why: '',
  steps: [],
  guide: '',
  link: '',
  benchmarks: [],
  asset: 'box',
} as const;

const CATALOGUE: Catalogue<Call, TestFacts> = {
  code: 'AWS',
  reads: {
    zone: listing({
      ...by('map:zones'),
      on: 'account',
      lists: 'zone',
      list: (call) => after(call('zones'), [listed('west', 'west'), listed('east', 'east')]),
    }),
    box: listing({
      ...by('box:list'),
      on: 'zone',
      lists: 'box',
      goneOn: ['Gone'],
      list: (call, { name }) =>
        after(call(`list ${name}`), [listed(`${name}-1`, name), listed(`${name}-1`, name)]),
      one: (call, { name, region }) => after(call(`get ${name}`), [listed(name, region)]),
    }),
    colour: detail({
      ...by('box:colour'),
      on: 'box',
      goneOn: ['Gone'],
      read: (call, { name }) => after(call(`colour ${name}`), 'red'),
    }),
    policy: detail({
      ...by('map:policy'),
      on: 'account',
      read: (call) => after(call('policy'), 'strict'),
    }),
    report: detail<{ at: number }>({
      ...by('box:report'),
      on: 'account',
      isTransient: true,
      report: { label: 'Report', madeAt: ({ at }) => at },
      read: (call) => after(call('report'), { at: 5 }),
    }),
    owner: detail({
      ...by('box:report'),
      on: 'box',
      needs: ['report'],
      read: () => 'old',
      one: (call, { name }) => after(call(`owner ${name}`), 'new'),
    }),
  },
  rules: [
    defineRule({
      ...WORDS,
      code: 'colour',
      needs: ['colour'],
      judge: ({ colour }) => fail(colour),
    }),
    defineRule({
      ...WORDS,
      code: 'policy',
      needs: ['colour'],
      optional: ['policy'],
      judge: ({ policy }) => pass(policy instanceof Unread ? 'unread' : policy),
    }),
    defineRule({ ...WORDS, code: 'owner', needs: ['owner'], judge: ({ owner }) => pass(owner) }),
    defineRule({
      ...WORDS,
      code: 'broken',
      needs: ['box'],
      judge: ({ box }) => pass(JSON.parse(box)),
    }),
  ],
};
const STORED = { ...ref('box', 'east-1', 'east'), facts: { colour: 'blue' } };

async function scan(
  options: Partial<ScanOptions>,
  failures: Record<string, string> = {},
  catalogue = CATALOGUE,
) {
  const calls: string[] = [];
  const client: Call = async (what) => {
    calls.push(what);
    const code = failures[what];
    if (code === 'Hang') await new Promise(() => {});
    if (code)
      throw new ReadError(
        { cause: 'denied', permission: what, message: `No ${what}.`, cure: '' },
        code,
      );
  };
  const target = {
    client,
    account: '1',
    root: ref('account', 'root', null),
    ancestorOf: ({ region }: AssetRef) => ref('zone', region!, region),
  };
  const result = await runScan(catalogue, target, { now: 10, ...options });
  return {
    ...result,
    calls: calls.sort(),
    said: result.findings.map(
      ({ externalId, verdict, evidence }) => `${externalId} ${verdict} ${evidence}`,
    ),
  };
}

test('only needed reads run, each once, and facts stay with the asset they are about', async () => {
  const { calls, assets } = await scan({ rules: ['colour', 'policy'] });
  expect(calls).toEqual([
    'colour east-1',
    'colour west-1',
    'list east',
    'list west',
    'policy',
    'zones',
  ]);
  expect(assets.map(({ name, facts }) => [name, Object.keys(facts).join()])).toEqual([
    ['east', 'zone'],
    ['east-1', 'box,colour'],
    ['root', 'policy'],
    ['west', 'zone'],
    ['west-1', 'box,colour'],
  ]);
});

test('a failed need is unknown, and a failed optional need reaches the rule', async () => {
  const { said } = await scan(
    { rules: ['policy'] },
    { 'colour east-1': 'Denied', policy: 'Denied' },
  );
  expect(said).toEqual(['east-1 unknown No colour east-1.', 'west-1 pass unread']);
});

test('a rule that throws is unknown', async () => {
  expect((await scan({ rules: ['broken'] })).findings).toMatchObject([
    { gap: { cause: 'unexpected', permission: 'box:list' } },
    { verdict: 'unknown' },
  ]);
});

test('failed listings give one unknown per rule, and never delete their parent', async () => {
  const { hidden, said, assets } = await scan(
    { rules: ['colour'] },
    { 'list east': 'Gone', 'list west': 'Denied' },
  );
  expect(hidden).toMatchObject([
    { kind: 'box', region: 'east' },
    { kind: 'box', region: 'west' },
  ]);
  expect(said).toEqual([expect.stringMatching(/^root unknown .* in east and west\./)]);
  expect(assets).toHaveLength(3);
});

test('a failed parent listing hides every kind beneath it', async () => {
  expect((await scan({ rules: ['colour'] }, { zones: 'Denied' })).hidden).toMatchObject([
    { kind: 'box', region: null },
    { kind: 'zone', region: null },
  ]);
});

test('an asset that is deleted during the scan is absent, with all of its findings', async () => {
  const { assets, findings } = await scan({}, { 'colour east-1': 'Gone' });
  expect([...assets, ...findings].map(({ externalId }) => externalId)).not.toContain('east-1');
});

test('findings from a report say when it was made, and a live scan avoids it', async () => {
  expect(await scan({ rules: ['owner'] })).toMatchObject({
    dataTimes: [{ label: 'Report', at: 5 }],
    findings: [{ observedAt: 5 }, { observedAt: 5 }],
  });
  const live = await scan({ rules: ['owner'], live: true });
  expect(live).toMatchObject({ dataTimes: [], said: ['east-1 pass new', 'west-1 pass new'] });
  expect(live.findings[0]).not.toHaveProperty('observedAt');
});

test('one asset is read alone, absent if deleted and unknown if unreadable', async () => {
  const options = { asset: STORED, rules: ['colour'] };
  expect(await scan(options)).toMatchObject({
    calls: ['colour east-1', 'get east-1'],
    said: ['east-1 fail red'],
    assets: [{ name: 'east-1' }],
  });
  expect(await scan(options, { 'get east-1': 'Gone' })).toMatchObject({ assets: [], findings: [] });
  const unreadable = await scan(options, { 'get east-1': 'Denied' });
  expect(unreadable).toMatchObject({ said: ['east-1 unknown No get east-1.'], hidden: [] });
  expect(unreadable.assets).toEqual([{ ...STORED, facts: {} }]);
});

test('progress ends with every service done', async () => {
  const onProgress = vi.fn();
  await scan({ rules: ['colour'], onProgress });
  expect(onProgress).toHaveBeenLastCalledWith([
    { service: 'box', done: 4, total: 4 },
    { service: 'map', done: 1, total: 1 },
  ]);
});

test('cancelling rejects with the reason, even while a read hangs', async () => {
  const controller = new AbortController();
  const scanning = scan(
    { signal: controller.signal, onProgress: () => controller.abort(new Error('Cancelled')) },
    { 'list east': 'Hang' },
  );
  await expect(scanning).rejects.toThrow('Cancelled');
});

test('an unknown rule is refused', async () => {
  await expect(scan({ rules: ['nope'] })).rejects.toThrow('no rule named nope');
});

const REQUIRING: typeof CATALOGUE = {
  ...CATALOGUE,
  rules: [
    defineRule({
      ...WORDS,
      code: 'gated',
      requires: ['policy'],
      needs: ['colour', 'policy'],
      judge: ({ colour }) => fail(colour),
    }),
  ],
};

test('a failed requirement is one unknown on the account, and spares every asset its reads', async () => {
  const { said, blocked, calls, assets } = await scan({}, { policy: 'Denied' }, REQUIRING);
  expect(said).toEqual(['root unknown No policy.']);
  expect(blocked).toMatchObject([{ rule: 'gated', gap: { cause: 'denied' } }]);
  expect(calls).toEqual(['list east', 'list west', 'policy', 'zones']);
  expect(assets.filter(({ kind }) => kind === 'box')).toHaveLength(2);
});

test('a rule that is blocked and has hidden assets too has one finding', async () => {
  const { said } = await scan({}, { policy: 'Denied', 'list east': 'Denied' }, REQUIRING);
  expect(said).toEqual(['root unknown No policy.']);
});

test('a scan of one asset puts a failed requirement on that asset', async () => {
  const { said } = await scan({ asset: STORED }, { policy: 'Denied' }, REQUIRING);
  expect(said).toEqual(['east-1 unknown No policy.']);
});

test('a large listing is judged whole, a part at a time', async () => {
  const reading = { now: 0, most: 0 };
  const reads = {
    ...CATALOGUE.reads,
    box: listing({
      ...by('box:list'),
      on: 'account',
      lists: 'box',
      list: async () => Array.from({ length: 2000 }, (_, index) => listed(`box ${index}`, null)),
    }),
    colour: detail({
      ...by('box:colour'),
      on: 'box',
      read: async () => {
        reading.most = Math.max(reading.most, ++reading.now);
        await new Promise(setImmediate);
        reading.now -= 1;
        return 'red';
      },
    }),
  };
  const { findings } = await scan({ rules: ['colour'] }, {}, { ...CATALOGUE, reads });
  expect(findings).toHaveLength(2000);
  expect(reading.most).toBe(500);
});
