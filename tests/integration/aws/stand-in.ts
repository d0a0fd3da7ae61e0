import { onTestFinished } from 'vitest';
import { startAwsProxy } from '../../support/aws-proxy.ts';
import { xmlReply } from '../../support/aws-wire.ts';
import { motoConnection } from '../../support/moto.ts';

export function queryReply(action: string, result: string) {
  return xmlReply(
    `<${action}Response><${action}Result>${result}</${action}Result></${action}Response>`,
  );
}

export function callerReply(arn: string) {
  return queryReply(
    'GetCallerIdentity',
    `<Arn>${arn}</Arn><Account>${arn.split(':')[4]}</Account>`,
  );
}

/** An AWS that knows who is calling and two regions; a test adds the other answers. */
export async function startStandIn() {
  const proxy = await startAwsProxy(null);
  onTestFinished(proxy.stop);
  const region = (name: string, status: string) =>
    `<item><regionName>${name}</regionName><optInStatus>${status}</optInStatus></item>`;
  const regions = region('us-east-1', 'opt-in-not-required') + region('af-south-1', 'not-opted-in');
  proxy.faults.set('sts:GetCallerIdentity', () =>
    callerReply('arn:aws:iam::111122223333:user/auditor'),
  );
  proxy.faults.set('ec2:DescribeRegions', () =>
    xmlReply(
      `<DescribeRegionsResponse><regionInfo>${regions}</regionInfo></DescribeRegionsResponse>`,
    ),
  );
  return { ...proxy, connection: motoConnection(proxy.endpoint, []) };
}
