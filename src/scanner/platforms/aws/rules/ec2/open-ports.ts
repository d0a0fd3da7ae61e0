import type { IpPermission } from '@aws-sdk/client-ec2';
import { sortedSet } from '../../../../engine/order.ts';
import type { AssetRef } from '../../../../engine/read.ts';
import { fail, type Judgement, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { idOf } from '../../arn.ts';
import type { AwsAsset } from '../../define.ts';
import type { AwsFacts, Permission, SecurityGroup } from '../../facts.ts';
import { coversTcpPort, describePorts, gapAmong, openRules } from '../../network.ts';

function ipPermission({ protocol, from, to, peer }: Permission): IpPermission {
  const ports = protocol === '-1' || from === null ? {} : { FromPort: from, ToPort: to ?? from };
  const rule = { IpProtocol: protocol, ...ports };
  if (peer.startsWith('sg-')) return { ...rule, UserIdGroupPairs: [{ GroupId: peer }] };
  if (peer.startsWith('pl-')) return { ...rule, PrefixListIds: [{ PrefixListId: peer }] };
  return peer.includes(':')
    ? { ...rule, Ipv6Ranges: [{ CidrIpv6: peer }] }
    : { ...rule, IpRanges: [{ CidrIp: peer }] };
}

export function revoke(
  { region, resource }: AssetRef,
  direction: 'ingress' | 'egress',
  rules: readonly Permission[],
): string[] {
  if (rules.length === 0) return [];
  return [
    shell`aws ec2 revoke-security-group-${direction} --region ${region} --group-id ${idOf(resource)} --ip-permissions ${rules.map(ipPermission)}`,
  ];
}

interface OpenPortCheck {
  judge: (facts: Pick<AwsFacts, 'securityGroup'>) => Judgement;
  fix: (asset: AwsAsset) => { cli: string };
}

/** Judges and fixes the inbound rules from anywhere in which `exposes` finds something. */
export function openToInternet(
  subject: string,
  exposes: (rule: Permission) => string[],
): OpenPortCheck {
  const exposing = ({ ingress }: SecurityGroup): Permission[] =>
    ingress.filter((rule) => exposes(rule).length > 0);
  const offending = (group: SecurityGroup): Permission[] => {
    const rules = exposing(group);
    const open = sortedSet(rules.flatMap(exposes)).flatMap((service) =>
      openRules(rules.filter((rule) => exposes(rule).includes(service))),
    );
    return rules.filter((rule) => open.includes(rule));
  };
  return {
    judge: ({ securityGroup }) => {
      const sentences = offending(securityGroup).map(
        (rule) =>
          `An inbound rule allows ${describePorts(rule)} from ${rule.peer}, which opens ${inWords(exposes(rule))}.`,
      );
      if (sentences.length > 0) return fail(sentences.join(' '), 'public');
      const gap = gapAmong(exposing(securityGroup));
      return gap
        ? { verdict: 'unknown', gap }
        : pass(`No inbound rule opens ${subject} to the internet.`);
    },
    fix: (asset) => {
      const { securityGroup } = asset.facts;
      return {
        cli: script(...revoke(asset, 'ingress', securityGroup ? offending(securityGroup) : [])),
      };
    },
  };
}

/** Finds TCP ports, given with what listens on each. */
export function tcpPorts(ports: Record<number, string>): (rule: Permission) => string[] {
  return (rule) =>
    Object.entries(ports).flatMap(([port, name]) =>
      coversTcpPort(rule, Number(port)) ? [`${name} (${port})`] : [],
    );
}
