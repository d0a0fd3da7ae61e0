import { DAY } from '../../../../shared/domain/time.ts';
import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { defineRule, DOCS } from '../define.ts';
import type { Machine } from '../facts.ts';

const RECENT_DAYS = 30;

const NO_REPORT = new Unread({
  cause: 'disabled',
  permission: '/api/deviceavinfo',
  message: 'Defender does not know whether the antivirus signatures of this device are up to date.',
  cure: 'Update Defender Antivirus on the device, and check that it can reach Microsoft’s cloud protection.',
});

function isOnboarded({ onboardingStatus }: Machine): boolean {
  return known(onboardingStatus, 'onboardingStatus') === 'Onboarded';
}

export const notOnboarded = defineRule({
  code: 'defender-device-not-onboarded',
  priority: 2,
  title: 'Onboard discovered devices to Defender',
  description: `Devices that Defender has seen on the network in the last ${RECENT_DAYS} days, and that could run its sensor but do not.`,
  why: 'Nothing watches such a device, so an intruder can work from it unseen.',
  steps: [
    'In the Defender portal, open Settings, Endpoints, Onboarding.',
    'Choose the device’s system and a way to deploy, and apply the package to it.',
    'If the device is not yours, exclude it under Assets, Devices.',
  ],
  guide: 'Each onboarded device needs a licence, and servers need one of their own.',
  link: `${DOCS}/onboarding`,
  benchmarks: [],
  asset: 'device',
  needs: ['machine'],
  judge: ({ machine }, { now }) => {
    if (isOnboarded(machine)) return pass('Onboarded.');
    if (machine.onboardingStatus !== 'CanBeOnboarded') return null;
    const isRecent = now - Date.parse(known(machine.lastSeen, 'lastSeen')) <= RECENT_DAYS * DAY;
    return isRecent
      ? fail('Seen on the network without a sensor, although it could run one.')
      : null;
  },
});

export const sensorUnhealthy = defineRule({
  code: 'defender-sensor-unhealthy',
  priority: 2,
  title: 'Repair Defender sensors that do not report',
  description: 'Onboarded devices whose sensor health is anything but Active.',
  why: 'A silent sensor raises no alerts, and intruders silence it on purpose.',
  steps: [
    'Check that the device is switched on and can reach Defender’s addresses through any proxy.',
    'Run the Microsoft Defender for Endpoint Client Analyzer on it, and follow its advice.',
    'If the device is retired or was reinstalled, exclude it under Assets, Devices.',
  ],
  guide: 'A reinstalled or renamed device leaves its old entry behind as Inactive.',
  link: `${DOCS}/fix-unhealthy-sensors`,
  benchmarks: [],
  asset: 'device',
  needs: ['machine'],
  judge: ({ machine }) => {
    if (!isOnboarded(machine)) return null;
    const health = known(machine.healthStatus, 'healthStatus');
    return (health.toLowerCase() === 'active' ? pass : fail)(`Its sensor health is ${health}.`);
  },
});

export const antivirusOutdated = defineRule({
  code: 'defender-antivirus-outdated',
  priority: 2,
  title: 'Keep Defender Antivirus on and up to date',
  description:
    'Onboarded computers whose antivirus is disabled, or whose signatures are out of date.',
  why: 'Malware that came out after the last update is not recognised.',
  steps: [
    'In the Defender portal, open Reports, Device health, Microsoft Defender Antivirus health.',
    'Turn the antivirus on in the policy that manages the device.',
    'Update its signatures: Update-MpSignature on Windows, mdatp definitions update elsewhere.',
  ],
  guide:
    'Beside another antivirus, use passive mode rather than disabling it. Passive mode passes.',
  link: `${DOCS}/device-health-microsoft-defender-antivirus-health`,
  benchmarks: [],
  asset: 'device',
  needs: ['machine', 'antivirus'],
  requires: ['antivirusReports'],
  judge: ({ machine, antivirus }) => {
    // The report leaves phones out.
    if (!antivirus && (/^(ios|android)/i.test(machine.os ?? '') || !isOnboarded(machine)))
      return null;
    if (antivirus?.isDisabled) return fail('Defender Antivirus is disabled.');
    if (typeof antivirus?.isUpToDate !== 'boolean') return unknown(NO_REPORT);
    return antivirus.isUpToDate
      ? pass('Its signatures are up to date.')
      : fail('Its signatures are out of date.');
  },
});
