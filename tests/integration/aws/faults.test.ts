import { beforeAll, describe, expect, test } from 'vitest';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import {
  type Call,
  CALLS,
  CONFIG_RESULT_CALLS,
  partsOf,
  permissionOf,
  SERVICES,
} from '../../../src/scanner/platforms/aws/calls.ts';
import { RULES } from '../../../src/scanner/platforms/aws/rules/all.ts';
import { scanAws } from '../../../src/scanner/platforms/aws/scan.ts';
import type { Gap } from '../../../src/shared/domain/verdict.ts';
import { type Handler, startAwsProxy } from '../../support/aws-proxy.ts';
import { errorReply, jsonReply, xmlReply } from '../../support/aws-wire.ts';
import { motoConnection } from '../../support/moto.ts';
import { titleWith } from '../../support/peers.ts';
import { type Account, HASTY, moto, STAND_INS, startAccount, verdictsOf } from './account.ts';
import { inThreePages, PAGED } from './paging.ts';
import { RULES_BY_CALL } from './rules-by-call.ts';

describe.skipIf(moto.missing)(titleWith(moto, 'an AWS scan that meets faults'), () => {
  let account: Account;
  beforeAll(async () => {
    account = await startAccount();
    return account.stop;
  });

  /** The named rules say unknown, and why; nothing that was found is changed or lost without a word. */
  function expectOnlyUnknown(
    result: ScanResult,
    call: Call,
    cause: Gap['cause'],
    rules = RULES_BY_CALL[call]!,
  ) {
    const unknowns = result.findings.filter((finding) => finding.verdict === 'unknown');
    expect(sortedSet(unknowns.map(({ rule }) => rule))).toEqual(rules.toSorted());
    for (const { gap, evidence } of unknowns) {
      expect(gap).toMatchObject({ cause, permission: permissionOf(call) });
      expect(evidence).toContain(permissionOf(call));
    }
    const unread = new Set(unknowns.map(({ rule, externalId }) => `${rule} ${externalId}`));
    const assets = new Map(account.baseline.assets.map((asset) => [asset.externalId, asset]));
    const expected = account.baseline.findings.filter(({ rule, externalId }) => {
      const asset = assets.get(externalId)!;
      const isHidden = result.hidden.some(
        ({ kind, region }) => kind === asset.kind && (region ?? asset.region) === asset.region,
      );
      return !isHidden && !unread.has(`${rule} ${externalId}`);
    });
    expect(verdictsOf(result).filter((verdict) => !verdict.endsWith(' unknown'))).toEqual(
      verdictsOf({ findings: expected }, result.rules),
    );
  }

  const CALLS_OF_A_SCAN = Object.keys(RULES_BY_CALL) as Call[];

  test('the table below holds every call that a scan makes', () => {
    const made = sortedSet(account.baselineRequests.map(({ call }) => call));
    expect(made).toEqual(
      [...CALLS_OF_A_SCAN, 'ec2:DescribeRegions', 'sts:GetCallerIdentity'].sort(),
    );
  });

  test.each(CALLS_OF_A_SCAN)('%s is denied', async (call) => {
    expectOnlyUnknown(await account.scan({}, { [call]: 'deny' }), call, 'denied');
  });

  test.each(CALLS_OF_A_SCAN)('%s is cut off', async (call) => {
    const fault = CALLS_OF_A_SCAN.indexOf(call) % 2 ? 'cut' : 'cut-body';
    expectOnlyUnknown(
      await account.scan({ rules: RULES_BY_CALL[call] }, { [call]: fault }),
      call,
      'unreachable',
    );
  });

  // Being throttled means waiting, so these run side by side, each with a proxy of its own.
  test.concurrent.each(CALLS_OF_A_SCAN)('%s is always throttled', async (call) => {
    const proxy = await startAwsProxy(account.proxy.endpoint);
    try {
      for (const [name, fault] of Object.entries({ ...STAND_INS, [call]: 'throttle' as const }))
        proxy.faults.set(name, fault);
      account.proxy.reset();
      const result = await scanAws(
        motoConnection(proxy.endpoint),
        { now: account.now, rules: RULES_BY_CALL[call] },
        HASTY,
      );
      expectOnlyUnknown(result, call, 'throttled');
    } finally {
      await proxy.stop();
    }
  });

  // SQS really does answer with nothing when there are no queues.
  test.each(CALLS_OF_A_SCAN.filter((call) => call !== 'sqs:ListQueues'))(
    'an empty answer to %s passes no failure and loses no asset',
    async (call) => {
      const rules = RULES_BY_CALL[call];
      const result = await account.scan({ rules }, { [call]: () => xmlReply('') });
      const failed = verdictsOf(account.baseline, rules).filter((verdict) =>
        verdict.endsWith(' fail'),
      );
      expect(
        failed.filter((verdict) => verdictsOf(result).includes(verdict.replace(/fail$/, 'pass'))),
      ).toEqual([]);
      const kinds = RULES.filter(({ code }) => rules?.includes(code)).map(({ asset }) => asset);
      const lost = account.baseline.assets.filter(
        ({ kind, externalId }) =>
          kinds.includes(kind) &&
          !result.hidden.some((hidden) => hidden.kind === kind) &&
          !result.assets.some((asset) => asset.externalId === externalId),
      );
      expect(lost).toEqual([]);
    },
  );

  test('a reply that never ends becomes a gap', async () => {
    const call = 'iam:GetAccountSummary';
    const result = await account.scan(
      { rules: RULES_BY_CALL[call] },
      { [call]: 'stall' },
      {},
      { ...HASTY, timeoutMs: 1500 },
    );
    expectOnlyUnknown(result, call, 'unreachable');
  });

  test.each(['throttle', 'cut', 'cut-body'] as const)(
    'a passing fault (%s) leaves no trace',
    async (fault) => {
      let left = 2;
      const result = await account.scan(
        {},
        { 's3:ListBuckets': () => (left-- > 0 ? fault : undefined) },
      );
      expect(result).toEqual(account.baseline);
    },
  );

  test('if regions cannot be listed, chosen ones are scanned and otherwise every regional kind is hidden', async () => {
    const faults = { 'ec2:DescribeRegions': 'deny' } as const;
    expect(await account.scan({}, faults)).toEqual(account.baseline);
    const regional = RULES.filter(({ asset }) => !/^(account|bucket|iam-)/.test(asset)).map(
      ({ code }) => code,
    );
    expectOnlyUnknown(
      await account.scan({}, faults, { regions: [] }),
      'ec2:DescribeRegions',
      'denied',
      regional,
    );
  });

  test('a fault in one region hides nothing in the other', async () => {
    const result = await account.scan(
      {},
      { 'ec2:DescribeVpcs': ({ region }) => (region === 'eu-west-1' ? 'deny' : undefined) },
    );
    expect(result.hidden).toMatchObject([{ kind: 'vpc', region: 'eu-west-1' }]);
    expectOnlyUnknown(result, 'ec2:DescribeVpcs', 'denied');
  });

  test('a malformed policy leaves only its own bucket unknown', async () => {
    const result = await account.scan(
      {},
      {
        's3:GetBucketPolicy': ({ url }) =>
          url.includes('extra-drop') ? jsonReply({ Statement: 7 }) : undefined,
      },
    );
    expectOnlyUnknown(result, 's3:GetBucketPolicy', 'unexpected');
    expect(verdictsOf(result).filter((verdict) => verdict.endsWith('unknown'))).toHaveLength(3);
  });

  test('a bucket that is deleted during the scan is absent', async () => {
    const result = await account.scan(
      {},
      {
        's3:GetBucketAcl': ({ call, url }) =>
          url.includes('extra-drop') ? errorReply(call, 404, 'NoSuchBucket') : undefined,
      },
    );
    expect(verdictsOf(result)).toEqual(
      verdictsOf(account.baseline).filter((verdict) => !verdict.includes('extra-drop')),
    );
  });

  test('cancelling rejects with the reason while a request hangs', async () => {
    const controller = new AbortController();
    const hang: Handler = () => {
      controller.abort(new Error('Cancelled'));
      return 'stall';
    };
    await expect(
      account.scan({ signal: controller.signal }, { 's3:ListBuckets': hang }),
    ).rejects.toThrow('Cancelled');
  });

  describe('paging', () => {
    const LISTS = Object.keys(PAGED) as Call[];
    const everyList = () => Object.fromEntries(LISTS.map((call) => [call, inThreePages(call)]));

    test('the table holds every call for which the SDK has a paginator', () => {
      const paged = CALLS.filter(
        (call) => `paginate${partsOf(call)[1]}` in SERVICES[partsOf(call)[0]].load(),
      );
      // config-results.test.ts and prefix-lists.test.ts page through the rest.
      expect(paged.sort()).toEqual(
        [...LISTS, ...CONFIG_RESULT_CALLS, 'ec2:GetManagedPrefixListEntries'].sort(),
      );
    });

    test('every list is read to its end', async () => {
      expect(await account.scan({}, everyList())).toEqual(account.baseline);
      const lastPages = account.proxy.requests.filter(({ url, body }) =>
        (url + body).includes('page3of'),
      );
      const rules = ['aws-iam-user-mfa', 'aws-iam-two-keys'];
      expect(verdictsOf(await account.scan({ rules, live: true }, everyList()))).toEqual(
        verdictsOf(account.baseline, rules),
      );
      lastPages.push(
        ...account.proxy.requests.filter(({ url, body }) => (url + body).includes('page3of')),
      );
      expect(sortedSet(lastPages.map(({ call }) => call))).toEqual(LISTS.toSorted());
    });

    test.each(['iam:ListRoles', 's3:ListBuckets', 'sqs:ListQueues'] as const)(
      'a lost page of %s is unknown',
      async (call) => {
        expectOnlyUnknown(
          await account.scan({ rules: RULES_BY_CALL[call] }, { [call]: inThreePages(call, 'cut') }),
          call,
          'unreachable',
        );
      },
    );

    test('pages that go round in a circle end as a gap', async () => {
      const result = await account.scan(
        { rules: ['aws-dynamodb-pitr'] },
        {
          'dynamodb:ListTables': () =>
            jsonReply({ TableNames: [], LastEvaluatedTableName: 'again' }),
        },
      );
      expectOnlyUnknown(result, 'dynamodb:ListTables', 'unexpected');
    });
  });
});
