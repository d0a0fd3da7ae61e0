import { fail, type Judgement, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { lastSegment } from '../../cloud/paths.ts';
import { DATABASES, RDP, type Services, servicesIn, SSH } from '../../cloud/ports.ts';
import { cis, defineRule, learn } from '../define.ts';
import type { AzureFacts, InboundRule } from '../facts.ts';
import { openings } from '../openings.ts';
import { naming } from './judgements.ts';

/** Azure allows no security group on these. */
const RESERVED_SUBNET = /^(Gateway|AzureFirewall(Management)?|RouteServer)Subnet$/i;
const OPEN_RULES = 'In Network security groups, choose the group, then Inbound security rules.';

interface PortCheck {
  asset: string;
  needs: 'inboundRules'[];
  link: string;
  judge: (facts: Pick<AzureFacts, 'inboundRules'>) => Judgement;
  fix: (asset: StoredAsset<AzureFacts>) => { cli: string };
}

function closedToInternet(subject: string, services: Services): PortCheck {
  const offending = (rules: InboundRule[]): { name: string; open: string[] }[] =>
    openings(rules)
      .map(({ name, ports }) => ({ name, open: servicesIn(ports, services) }))
      .filter(({ open }) => open.length > 0);
  return {
    asset: 'security-group',
    needs: ['inboundRules'],
    link: learn('virtual-network/manage-network-security-group'),
    judge: ({ inboundRules }) => {
      const sentences = offending(inboundRules).map(
        ({ name, open }) => `The rule ${name} opens ${inWords(open)} to the internet.`,
      );
      return sentences.length > 0
        ? fail(sentences.join(' '), 'public')
        : pass(`No rule in force opens ${subject} to the internet.`);
    },
    fix: (asset) => ({
      cli: script(
        ...offending(asset.facts.inboundRules ?? []).map(
          ({ name }) =>
            `az network nsg rule delete ${naming(asset, '--nsg-name')} ${shell`--name ${name}`}`,
        ),
      ),
    }),
  };
}

export const NETWORK_RULES = [
  defineRule({
    code: 'azure-nsg-rdp',
    priority: 1,
    title: 'Close Remote Desktop to the internet in Azure',
    description: 'Checks that no network security group lets every address reach TCP port 3389.',
    why: 'Guessing the password of an open Remote Desktop port is a common start of ransomware.',
    steps: [
      OPEN_RULES,
      'Delete the rule named in the evidence, or change its source to your office or VPN range.',
      'For a desktop with no open port, use Azure Bastion.',
    ],
    guide:
      'Set up another way in first. The command deletes the whole rule, so add back any other ports that it must keep open.',
    benchmarks: cis('5.0', '7.1'),
    ...closedToInternet('Remote Desktop', RDP),
  }),
  defineRule({
    code: 'azure-nsg-ssh',
    priority: 1,
    title: 'Close SSH to the internet in Azure',
    description: 'Checks that no network security group lets every address reach TCP port 22.',
    why: 'An open SSH port is tried with guessed passwords and stolen keys all day long.',
    steps: [
      OPEN_RULES,
      'Delete the rule named in the evidence, or change its source to your office or VPN range.',
      'For a shell with no open port, use Azure Bastion or just-in-time access.',
    ],
    guide:
      'Deployment scripts may connect over SSH: allow their addresses first. The command deletes the whole rule, with any other ports in it.',
    benchmarks: cis('5.0', '7.2'),
    ...closedToInternet('SSH', SSH),
  }),
  defineRule({
    code: 'azure-nsg-database',
    priority: 1,
    title: 'Close database ports to the internet in Azure',
    description:
      'Checks that no network security group lets every address reach the ports of SQL Server, MySQL, PostgreSQL, Redis or MongoDB.',
    why: 'Databases on open ports are found by scanners, copied and held to ransom.',
    steps: [
      OPEN_RULES,
      'Add a rule for the port whose source is the subnet of your application servers.',
      'Delete the rule named in the evidence.',
    ],
    guide:
      'Allow outside reporting tools by their published addresses first. If the port was open for long, change the database’s passwords.',
    benchmarks: [],
    ...closedToInternet('a database port', DATABASES),
  }),
  defineRule({
    code: 'azure-nsg-udp',
    priority: 2,
    title: 'Close UDP services that can be abused',
    description:
      'Checks that no network security group lets every address reach DNS, NTP, SNMP, LDAP or SSDP over UDP.',
    why: 'These answer small forged requests with large replies, so your servers can be used to flood others.',
    steps: [OPEN_RULES, 'Delete the rule named in the evidence, or narrow its source.'],
    guide:
      'A public name server needs port 53: turn its recursion off and exempt the finding. The command deletes the whole rule.',
    benchmarks: cis('5.0', '7.3'),
    ...closedToInternet('one of these UDP ports', {
      protocol: 'UDP',
      names: { 53: 'DNS', 123: 'NTP', 161: 'SNMP', 389: 'LDAP', 1900: 'SSDP' },
    }),
  }),
  defineRule({
    code: 'azure-subnet-nsg',
    priority: 3,
    title: 'Give every subnet a network security group',
    description:
      'Checks that each subnet has a network security group, apart from gateway, firewall and route server subnets.',
    why: 'Without one, each machine is only as closed as whoever created it remembered to make it.',
    steps: [
      'In Virtual networks, choose the network, then Subnets and the subnet.',
      'Choose a network security group, and save.',
    ],
    guide:
      'A new group denies all that comes from the internet. Add rules for the traffic that must go on before you attach it.',
    link: learn('virtual-network/network-security-groups-overview'),
    benchmarks: cis('5.0', '7.11'),
    asset: 'subnet',
    needs: ['subnet'],
    judge: ({ subnet: { securityGroup } }, { asset }) => {
      if (RESERVED_SUBNET.test(lastSegment(asset.resource))) return null;
      return securityGroup
        ? pass(`It is behind the group ${securityGroup}.`)
        : fail('It has no network security group.');
    },
    fix: ({ resource }) => ({
      cli: script(
        '# Set NSG to the name or id of a network security group in the same region:',
        shell`az network vnet subnet update --ids ${resource} --network-security-group "$NSG"`,
      ),
    }),
  }),
];
