import { ConnectionError } from '../scanner/engine/connection-error.ts';
import type { MultiAccountPlatform } from '../scanner/engine/multi-account.ts';
import type { Platform, ScanOptions } from '../scanner/engine/platform.ts';
import type { ScanResult } from '../scanner/engine/result.ts';
import type { TokenConnection } from '../scanner/engine/token-api.ts';

export interface CloudConnection extends TokenConnection {
  /** By default, every one that the token can read. */
  accounts?: string[];
}

/** An account that cannot be scanned at all is one unknown finding per rule. */
function unscanned(
  platform: Platform<never>,
  account: string,
  error: ConnectionError,
  options: ScanOptions,
): ScanResult {
  const { message, cure } = error;
  const rules = [...(options.rules ?? platform.rules.map(({ code }) => code))];
  const cause = error.problem === 'unreachable' ? 'unreachable' : 'denied';
  const gap = { cause, permission: account, message, cure } as const;
  const asset = { externalId: account, resource: account, kind: 'account', name: account };
  return {
    platform: platform.code,
    account,
    rules,
    assets: [{ ...asset, region: null, createdAt: null, facts: {} }],
    findings: rules.map((rule) => ({
      rule,
      externalId: account,
      verdict: 'unknown',
      evidence: message,
      gap,
    })),
    hidden: [],
    dataTimes: [],
  };
}

/** Scans several subscriptions or projects in turn, as one result. One that is denied stops no other. */
export function asOneCloud(platform: MultiAccountPlatform): Platform<CloudConnection> {
  async function scan(connection: CloudConnection, options: ScanOptions): Promise<ScanResult> {
    const accounts =
      connection.accounts ??
      (await platform.listAccounts(connection)).map(({ account }) => account);
    const results: ScanResult[] = [];
    const failures: ConnectionError[] = [];
    for (const account of new Set(accounts)) {
      try {
        results.push(await platform.scan({ ...connection, account }, options));
      } catch (error) {
        if (!(error instanceof ConnectionError)) throw error;
        failures.push(error);
        results.push(unscanned(platform, account, error, options));
      }
    }
    const [first] = results;
    if (!first)
      throw new ConnectionError(
        'role',
        'This token can read no subscription or project.',
        'Give its owner a reader’s role on one.',
      );
    if (failures.length === results.length) throw failures[0];
    return {
      ...first,
      account: results.map(({ account }) => account).join(),
      assets: results.flatMap(({ assets }) => assets),
      findings: results.flatMap(({ findings }) => findings),
      hidden: results.flatMap(({ hidden }) => hidden),
    };
  }
  return { ...platform, scan };
}
