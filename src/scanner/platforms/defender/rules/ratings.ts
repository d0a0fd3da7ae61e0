import { counted } from '../../../../shared/counted.ts';
import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, DOCS } from '../define.ts';
import type { Machine } from '../facts.ts';

const OPEN_DEVICE = 'In the Defender portal, open Assets, Devices, and then the device.';

const SILENT = new Unread({
  cause: 'disabled',
  permission: '/api/machines',
  message:
    'The device’s sensor is not reporting, so Defender’s last word on it may be out of date.',
  cure: 'Bring the sensor back, or exclude the device in the Defender portal if it is retired.',
});

/** Without a working sensor Defender sees too little of a device for good news to mean anything. */
function passIfWatched(machine: Machine, evidence: () => string): Judgement | null {
  if (known(machine.onboardingStatus, 'onboardingStatus') !== 'Onboarded') return null;
  const isReporting = known(machine.healthStatus, 'healthStatus').toLowerCase() === 'active';
  return isReporting ? pass(evidence()) : unknown(SILENT);
}

function judgeRating(
  machine: Machine,
  field: 'riskScore' | 'exposureLevel',
  what: string,
): Judgement | null {
  if (machine[field] === 'High') return fail(`Defender rates its ${what} High.`);
  return passIfWatched(
    machine,
    () => `Defender rates its ${what} ${known(machine[field], field)}.`,
  );
}

export const highRisk = defineRule({
  code: 'defender-device-high-risk',
  priority: 1,
  title: 'Investigate devices at high risk',
  description: 'Devices whose risk level in Defender is High.',
  why: 'The level comes from the active alerts on the device, so High means that it may be compromised now.',
  steps: [
    OPEN_DEVICE,
    'Work through Incidents and alerts. Isolate the device if any is real.',
    'Resolve each alert once its cause is gone.',
  ],
  guide: 'An isolated device keeps its link to Defender, but its user loses the network.',
  link: `${DOCS}/investigate-machines`,
  benchmarks: [],
  asset: 'device',
  needs: ['machine'],
  judge: ({ machine }) => judgeRating(machine, 'riskScore', 'risk'),
});

export const highExposure = defineRule({
  code: 'defender-device-high-exposure',
  priority: 2,
  title: 'Reduce the exposure of highly exposed devices',
  description: 'Devices whose exposure level in Defender is High.',
  why: 'Missing updates and weak settings have piled up, which makes the device an easy way in.',
  steps: [
    OPEN_DEVICE,
    'Open Security recommendations, and apply those with the most impact first.',
  ],
  guide: 'Defender can take a day to rate the device again.',
  link: 'https://learn.microsoft.com/en-us/defender-vulnerability-management/tvm-security-recommendation',
  benchmarks: [],
  asset: 'device',
  needs: ['machine'],
  judge: ({ machine }) => judgeRating(machine, 'exposureLevel', 'exposure'),
});

export const exploitableVulnerability = defineRule({
  code: 'defender-exploitable-vulnerability',
  priority: 1,
  title: 'Patch serious vulnerabilities that have a public exploit',
  description: 'Devices with a Critical or High vulnerability for which an exploit is public.',
  why: 'Anyone can download the exploit, so it takes no skill to use.',
  steps: [
    OPEN_DEVICE,
    'Under Discovered vulnerabilities, find the software behind each one named here.',
    'Update that software, or remove it.',
  ],
  guide: 'Many updates count only after a restart, and Defender can take hours to notice.',
  link: 'https://learn.microsoft.com/en-us/defender-vulnerability-management/tvm-weaknesses',
  benchmarks: [],
  asset: 'device',
  needs: ['machine', 'exploitable'],
  requires: ['exploitsByMachine'],
  judge: ({ machine, exploitable }) => {
    if (exploitable.length > 0)
      return fail(
        `Exposed to ${counted(exploitable.length, 'public exploit')}: ${inWords(exploitable)}.`,
      );
    return passIfWatched(
      machine,
      () => 'No Critical or High vulnerability of it has a public exploit.',
    );
  },
});
