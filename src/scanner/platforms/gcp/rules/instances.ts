import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, type StoredAsset, unknown } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { cis, defineRule, docs, idIn } from '../define.ts';
import type { GcpFacts, MetadataSwitches } from '../facts.ts';

const OPEN_INSTANCE = 'In Compute Engine, open VM instances, choose the instance, then Edit.';
const DEFAULT_ACCOUNT = /^\d+-compute@developer\.gserviceaccount\.com$/;

function gcloud(action: string, { account, name, resource }: StoredAsset<GcpFacts>): string {
  return `gcloud compute instances ${action} ${shell`${name} --project ${account} --zone ${idIn(resource, 'zones')}`}`;
}

/** The instance's own value overrides its project's, and with neither the switch is off. */
function judgeSwitch(
  facts: { instance: MetadataSwitches; projectMetadata: MetadataSwitches | Unread },
  name: keyof MetadataSwitches,
  label: string,
  shouldBeOn: boolean,
): Judgement {
  const isOwn = facts.instance[name] !== null;
  const source = isOwn ? facts.instance : facts.projectMetadata;
  if (source instanceof Unread) return unknown(source);
  const isOn = source[name] === true;
  const origin =
    source[name] === null ? 'default' : `the ${isOwn ? 'instance' : 'project'}’s metadata`;
  return (isOn === shouldBeOn ? pass : fail)(`${label} is ${isOn ? 'on' : 'off'}, by ${origin}.`);
}

export const INSTANCE_RULES = [
  defineRule({
    code: 'gcp-vm-default-sa-full-access',
    priority: 1,
    title: 'Take full API access from the default service account',
    description:
      'Checks that no instance, apart from GKE nodes, runs as the default service account with access to all Cloud APIs.',
    why: 'That account is often an Editor, so any flaw in the instance hands over the whole project.',
    steps: [
      'Create a service account with just the roles that the instance needs, and stop the instance.',
      OPEN_INSTANCE,
      'Choose the new service account, save, and start the instance.',
    ],
    guide:
      'The instance is down meanwhile, and an external address that is not static will change.',
    link: docs('compute/docs/instances/change-service-account'),
    benchmarks: cis('4.2'),
    asset: 'instance',
    needs: ['instance'],
    judge: ({ instance: { isGkeNode, accounts } }) => {
      if (isGkeNode) return null;
      const found = accounts.find((each) => each.hasFullScope && DEFAULT_ACCOUNT.test(each.email));
      return found
        ? fail(`It runs as ${found.email}, with the cloud-platform scope.`, 'privileged')
        : pass('It does not run as the default service account with full access.');
    },
    fix: (asset) => ({
      cli: script(
        '# Set SERVICE_ACCOUNT to the address of one with only the roles needed:',
        // Pasted as it stands, it must not stop the instance and then fail to change it.
        `: "\${SERVICE_ACCOUNT:?}" && ${gcloud('stop', asset)} &&`,
        `  ${gcloud('set-service-account', asset)} --service-account "$SERVICE_ACCOUNT" --scopes cloud-platform`,
        gcloud('start', asset),
      ),
    }),
  }),
  defineRule({
    code: 'gcp-vm-public-ip',
    priority: 3,
    title: 'Remove external addresses from instances',
    description: 'Checks that no instance has an external IPv4 or IPv6 address.',
    why: 'With one, a single loose firewall rule puts the instance on the internet.',
    steps: [OPEN_INSTANCE, 'Under Network interfaces, set the external address to None, and save.'],
    guide:
      'Set up Cloud NAT for its outbound traffic, and a load balancer for inbound, beforehand.',
    link: docs('compute/docs/ip-addresses/configure-static-external-ip-address'),
    benchmarks: cis('4.9'),
    asset: 'instance',
    needs: ['instance'],
    judge: ({ instance: { external } }) => {
      if (external.length === 0) return pass('It has no external address.');
      const found = external.map(({ nic, address }) =>
        address
          ? `${nic} has the external address ${address}`
          : `${nic} gets an external address on starting`,
      );
      return fail(
        `${inWords(found)}.`,
        external.some(({ address }) => address) ? 'public' : 'none',
      );
    },
    fix: (asset) => ({
      cli: script(
        ...(asset.facts.instance?.external ?? []).map(({ nic, name, isIpv6 }) =>
          isIpv6
            ? `${gcloud('network-interfaces update', asset)} ${shell`--network-interface ${nic}`} --stack-type IPV4_ONLY`
            : `${gcloud('delete-access-config', asset)} ${shell`--network-interface ${nic} --access-config-name ${name}`}`,
        ),
      ),
    }),
  }),
  defineRule({
    code: 'gcp-vm-os-login',
    priority: 3,
    title: 'Sign in to instances with OS Login',
    description: 'Checks that enable-oslogin is true for each instance, or else for its project.',
    why: 'SSH keys in metadata outlast the people who added them. OS Login ends with their account.',
    steps: [
      'Grant the Compute OS Login role to those who need a shell.',
      'In Compute Engine, Metadata, set enable-oslogin to TRUE, and remove any override on the instance.',
    ],
    guide:
      'Keys in metadata stop working at once, and user names change. Windows does not use OS Login.',
    link: docs('compute/docs/oslogin/set-up-oslogin'),
    benchmarks: cis('4.4'),
    asset: 'instance',
    needs: ['instance'],
    optional: ['projectMetadata'],
    judge: (facts) => judgeSwitch(facts, 'osLogin', 'OS Login', true),
    fix: (asset) => ({ cli: `${gcloud('add-metadata', asset)} --metadata enable-oslogin=TRUE` }),
  }),
  defineRule({
    code: 'gcp-vm-serial-port',
    priority: 2,
    title: 'Turn off the interactive serial console',
    description:
      'Checks that serial-port-enable is not true for any instance, or inherited from its project.',
    why: 'The serial console can be reached from any address, whatever your firewall rules say.',
    steps: [OPEN_INSTANCE, 'Clear Enable connecting to serial ports, and save.'],
    guide:
      'The console’s output can still be read. Turn it on again only while repairing an instance.',
    link: docs('compute/docs/troubleshooting/troubleshooting-using-serial-console'),
    benchmarks: cis('4.5'),
    asset: 'instance',
    needs: ['instance'],
    optional: ['projectMetadata'],
    judge: (facts) => judgeSwitch(facts, 'serialPort', 'The serial console', false),
    fix: (asset) => ({
      cli: `${gcloud('add-metadata', asset)} --metadata serial-port-enable=FALSE`,
    }),
  }),
];
