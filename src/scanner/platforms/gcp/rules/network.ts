import { fail, type Judgement, pass, type StoredAsset } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { DATABASES, leftOpen, RDP, type Services, servicesIn, SSH } from '../../cloud/ports.ts';
import { cis, defineRule, docs } from '../define.ts';
import type { GcpFacts } from '../facts.ts';

const OPEN_RULE = 'In VPC network, open Firewall, choose the rule, then Edit.';
const USE_IAP =
  'Change its source to your office or VPN range, or to 35.235.240.0/20 for Identity-Aware Proxy.';
/** Subnets for proxies, Private Service Connect and NAT cannot have flow logs. */
const ORDINARY = ['PRIVATE', 'PRIVATE_RFC_1918'];

interface PortCheck {
  asset: string;
  needs: 'firewall'[];
  link: string;
  judge: (facts: Pick<GcpFacts, 'firewall'>) => Judgement;
  fix: (asset: StoredAsset<GcpFacts>) => { cli: string };
}

function closedToInternet(subject: string, services: Services): PortCheck {
  return {
    asset: 'firewall',
    needs: ['firewall'],
    link: docs('firewall/docs/using-firewalls'),
    judge: ({ firewall }) => {
      if (firewall.isDisabled) return pass('The rule is disabled.');
      const open = servicesIn(leftOpen(firewall, firewall.denies), services);
      if (open.length > 0) {
        const where = `in the network ${firewall.network} to ${inWords(firewall.sources)}`;
        return fail(`It opens ${inWords(open)} ${where}.`, 'public');
      }
      return servicesIn(leftOpen(firewall, []), services).length > 0
        ? pass(`It allows ${subject} from the internet, but a deny rule outranks it.`)
        : pass(`It does not open ${subject} to the internet.`);
    },
    fix: ({ account, name }) => ({
      cli: shell`gcloud compute firewall-rules update ${name} --project ${account} --disabled`,
    }),
  };
}

export const NETWORK_RULES = [
  defineRule({
    code: 'gcp-firewall-ssh',
    priority: 1,
    title: 'Close SSH to the internet in Google Cloud',
    description: 'Checks that no firewall rule lets every address reach TCP port 22.',
    why: 'Every open SSH port is tried by bots, and one stolen key is then enough.',
    steps: [OPEN_RULE, USE_IAP],
    guide:
      'The console’s SSH button goes on working through Identity-Aware Proxy. The command disables the whole rule, with any other ports in it.',
    benchmarks: cis('3.6'),
    ...closedToInternet('SSH', SSH),
  }),
  defineRule({
    code: 'gcp-firewall-rdp',
    priority: 1,
    title: 'Close Remote Desktop to the internet in Google Cloud',
    description: 'Checks that no firewall rule lets every address reach TCP port 3389.',
    why: 'Ransomware gangs look for open Remote Desktop ports and guess their passwords.',
    steps: [OPEN_RULE, USE_IAP],
    guide:
      'The default network comes with such a rule, which can go if you run no Windows. The command disables the whole rule.',
    benchmarks: cis('3.7'),
    ...closedToInternet('Remote Desktop', RDP),
  }),
  defineRule({
    code: 'gcp-firewall-database',
    priority: 1,
    title: 'Close database ports to the internet in Google Cloud',
    description:
      'Checks that no firewall rule lets every address reach the ports of SQL Server, MySQL, PostgreSQL, Redis, Elasticsearch or MongoDB.',
    why: 'Several of these ask for no password by default, and open ones are found within hours.',
    steps: [
      OPEN_RULE,
      'Change its source to the tag or service account of your application servers.',
    ],
    guide:
      'Allow outside tools by their published addresses first. The command disables the whole rule.',
    benchmarks: [],
    ...closedToInternet('a database port', {
      ...DATABASES,
      names: { ...DATABASES.names, 9200: 'Elasticsearch' },
    }),
  }),
  defineRule({
    code: 'gcp-default-network',
    priority: 3,
    title: 'Delete the default network',
    description: 'Checks that the project has no network named default.',
    why: 'It comes with SSH and Remote Desktop open to all, and new instances join it unless told otherwise.',
    steps: [
      'In VPC network, create a network of your own, and move what uses the default one.',
      'Choose the network named default, then Delete VPC network.',
    ],
    guide: 'Google refuses while anything uses the network, firewall rules included.',
    link: docs('vpc/docs/create-modify-vpc-networks'),
    benchmarks: cis('3.1'),
    asset: 'network',
    needs: ['network'],
    judge: ({ network }) =>
      network.name === 'default'
        ? fail('The default network still exists.')
        : pass('It is not the default network.'),
    fix: ({ account, name }) => ({
      cli: script(
        '# Once its instances and firewall rules are gone:',
        shell`gcloud compute networks delete ${name} --project ${account}`,
      ),
    }),
  }),
  defineRule({
    code: 'gcp-subnet-flow-logs',
    priority: 3,
    title: 'Turn on flow logs for subnets',
    description: 'Checks that each ordinary subnet has VPC Flow Logs on.',
    why: 'They show what a compromised instance talked to, and how much it sent.',
    steps: [
      'In VPC network, choose the network, then the subnet and Edit.',
      'Turn Flow logs on, and save.',
    ],
    guide:
      'They are charged by volume, and a lower sample rate costs less. An unused subnet logs nothing.',
    link: docs('vpc/docs/using-flow-logs'),
    benchmarks: cis('3.8'),
    asset: 'subnet',
    needs: ['subnet'],
    judge: ({ subnet }) => {
      if (!ORDINARY.includes(subnet.purpose)) return null;
      return subnet.hasFlowLogs ? pass('Flow logs are on.') : fail('Flow logs are off.');
    },
    fix: ({ account, name, region }) => ({
      cli: shell`gcloud compute networks subnets update ${name} --project ${account} --region ${region} --enable-flow-logs`,
    }),
  }),
];
