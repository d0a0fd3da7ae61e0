import { DAY } from '../../../../shared/domain/time.ts';
import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { type Policies, PREVENTING_POLICIES } from '../api.ts';
import { CONSOLE, defineRule } from '../define.ts';
import { compareVersions, OFFLINE_DAYS } from '../facts.ts';

const ABOUT = { link: CONSOLE, benchmarks: [], asset: 'device' } as const;

export const agentOffline = defineRule({
  ...ABOUT,
  code: 'halcyon-agent-offline',
  priority: 2,
  title: 'Bring silent Halcyon agents back',
  description: `Devices whose agent has sent no heartbeat for ${OFFLINE_DAYS} days.`,
  why: 'A silent agent reports no attack, and ransomware crews stop it before they encrypt.',
  steps: [
    'Check that the device is switched on and can reach Halcyon.',
    'If the agent’s service does not start, install the agent again.',
    'If the device is retired, delete it under Assets in the Halcyon console.',
  ],
  guide: 'Virtual desktops register anew each time, and leave silent entries behind.',
  needs: ['device'],
  optional: ['hardware'],
  judge: ({ device, hardware }, { now }) => {
    const heartbeat = known(device.heartbeat, 'heartbeat');
    if (now - Date.parse(heartbeat) <= OFFLINE_DAYS * DAY)
      return pass(`It has sent a heartbeat in the last ${OFFLINE_DAYS} days.`);
    const addresses = hardware instanceof Unread ? [] : hardware.addresses;
    const where = addresses.length > 0 ? `, from ${inWords(addresses)}` : '';
    return fail(`Its last heartbeat was on ${heartbeat.slice(0, 10)}${where}.`);
  },
});

export const detectionOnly = defineRule({
  ...ABOUT,
  code: 'halcyon-detection-only',
  priority: 2,
  title: 'Let Halcyon prevent attacks, not only detect them',
  description:
    'Devices whose policy group does not have Execution Guard and Last Gasp set to Prevention.',
  why: 'Ransomware encrypts a device in minutes, sooner than anyone reads the alert.',
  steps: [
    'In the Halcyon console, review the group’s alerts, and add overrides for software that you trust.',
    'Under Assets, move the device to a policy group that prevents.',
  ],
  guide: 'Detection is meant for the first weeks, to learn what prevention would block by mistake.',
  needs: ['device', 'policies'],
  judge: ({ device, policies }) => {
    const group = device.policyGroup?.name ?? 'its policy group';
    const lax = Object.entries(PREVENTING_POLICIES).flatMap(([key, name]) => {
      const state = policies[key as keyof Policies]?.state;
      return state && state !== 'Prevention' ? `${name} is set to ${state}` : [];
    });
    if (lax.length > 0) return fail(`In ${group}, ${inWords(lax)}.`);
    known(policies.halcyonLastGasp, 'halcyonLastGasp');
    return pass(`In ${group}, Execution Guard and Last Gasp prevent attacks.`);
  },
});

export const agentOutdated = defineRule({
  ...ABOUT,
  code: 'halcyon-agent-outdated',
  priority: 3,
  title: 'Update old Halcyon agents',
  description:
    'Devices whose agent is older than the newest that the tenant runs on the same kind of system.',
  why: 'Some protections work only from a certain version of the agent on.',
  steps: [
    'In the Halcyon console, open the device’s deployment group.',
    'Set its version to the newest, and let the device come online to update.',
  ],
  guide: 'While a pilot group tries a new version, every other device shows here.',
  needs: ['agent'],
  judge: ({ agent }) => {
    const version = known(agent.version, 'agentVersion');
    const newest = known(agent.newest, 'operatingSystem');
    return compareVersions(version, newest) < 0
      ? fail(`It runs ${version}, and others run ${newest}.`)
      : pass(`It runs ${version}, the newest in the tenant.`);
  },
});
