import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { Patience } from '../../../src/scanner/engine/requester.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import type { AwsConnection } from '../../../src/scanner/platforms/aws/connection.ts';
import { scanAws } from '../../../src/scanner/platforms/aws/scan.ts';
import { HOUR } from '../../../src/shared/domain/time.ts';
import { type Fault, type Handler, startAwsProxy } from '../../support/aws-proxy.ts';
import { jsonReply } from '../../support/aws-wire.ts';
import {
  ensureMoto,
  MOTO_ACCOUNT,
  motoConnection,
  seedEstate,
  seedExtras,
  startMoto,
} from '../../support/moto.ts';

export const moto = await ensureMoto();

/** Retries as usual, without the waits. */
export const HASTY: Patience = { timeoutMs: 20_000, backoffMs: 1, giveUpMs: 0 };

const REPORTED_AT = new Date(Date.now() - HOUR).toISOString();
const ROOT_ROW = `<root_account>,arn:aws:iam::${MOTO_ACCOUNT}:root,2020-01-01T00:00:00+00:00,not_supported,2020-01-02T00:00:00+00:00,not_supported,not_supported,true,false,N/A,N/A,N/A,N/A,false,N/A,N/A,N/A,N/A,false,N/A,false,N/A\n`;

/** What moto lacks, in the form that AWS documents. */
export const STAND_INS: Record<string, Handler> = {
  'accessanalyzer:ListAnalyzers': ({ region }) => {
    const analyzer = {
      arn: `arn:aws:access-analyzer:${region}:${MOTO_ACCOUNT}:analyzer/a`,
      name: 'a',
      type: 'ACCOUNT',
      status: 'ACTIVE',
      createdAt: '2024-01-01T00:00:00Z',
    };
    return jsonReply({ analyzers: region === 'us-east-1' ? [analyzer] : [] });
  },
  'iam:GetCredentialReport': async (_, upstream) => {
    const reply = await upstream();
    const body = reply.body.replace(/(?<=<Content>)[^<]*/, (content) =>
      btoa(atob(content).replace('\n', `\n${ROOT_ROW}`)),
    );
    return { ...reply, body: body.replace(/(?<=<GeneratedTime>)[^<]*/, REPORTED_AT) };
  },
};

/** The estate and its extras, behind a proxy that replays moto's answers, with a first scan to compare with. */
export async function startAccount() {
  const server = await startMoto();
  const truth = [...(await seedEstate(server.endpoint)), ...(await seedExtras(server.endpoint))];
  const proxy = await startAwsProxy(server.endpoint, { replay: true });
  const now = Date.now();

  function scan(
    options: Partial<ScanOptions> = {},
    faults: Record<string, Fault | Handler> = {},
    connection: Partial<AwsConnection> = {},
    patience = HASTY,
  ) {
    proxy.reset();
    for (const [call, fault] of Object.entries({ ...STAND_INS, ...faults }))
      proxy.faults.set(call, fault);
    return scanAws(
      { ...motoConnection(proxy.endpoint), ...connection },
      { now, ...options },
      patience,
    );
  }

  const baseline = await scan();
  return {
    server,
    truth,
    proxy,
    now,
    scan,
    baseline,
    baselineRequests: [...proxy.requests],
    stop: () => Promise.all([proxy.stop(), server.stop()]),
  };
}

export type Account = Awaited<ReturnType<typeof startAccount>>;

export function verdictsOf({ findings }: Pick<ScanResult, 'findings'>, rules?: readonly string[]) {
  return findings
    .filter(({ rule }) => rules?.includes(rule) ?? true)
    .map(({ rule, externalId, verdict }) => `${rule} ${externalId} ${verdict}`);
}
