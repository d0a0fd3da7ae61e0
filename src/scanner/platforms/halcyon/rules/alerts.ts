import { DAY } from '../../../../shared/domain/time.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { LESSER_ALERT_TYPES } from '../api.ts';
import { CONSOLE, defineRule } from '../define.ts';
import type { HalcyonFacts } from '../facts.ts';

const STALE_DAYS = 7;

const OPEN_ALERT = 'In the Halcyon console, open Alerts, and then this alert.';
const REVIEW = 'Mark the alert as Reviewed.';

function ranUnblocked({ action, alertType }: HalcyonFacts['alert']): boolean {
  return action !== 'Block' && !LESSER_ALERT_TYPES.includes(alertType);
}

function origin({ firstOccurredAt, filePath, username }: HalcyonFacts['alert']): string {
  return `First seen on ${firstOccurredAt.slice(0, 10)}${filePath ? ` in ${filePath}` : ''}${username ? `, run by ${username}` : ''}.`;
}

export const unblockedAlert = defineRule({
  code: 'halcyon-unblocked-alert',
  priority: 1,
  title: 'Investigate attacks that Halcyon did not block',
  description:
    'Untriaged alerts of bad behaviour, a malicious executable, file encryption or data exfiltration, which Halcyon only reported.',
  why: 'Whatever raised the alert was allowed to go on, and may be ransomware at work.',
  steps: [
    OPEN_ALERT,
    'If the activity is not yours, take its devices off the network and call Halcyon’s response team.',
    REVIEW,
  ],
  guide: 'Do not restart or wipe an affected device before the response team has seen it.',
  link: CONSOLE,
  benchmarks: [],
  asset: 'alert',
  needs: ['alert'],
  judge: ({ alert }) => {
    if (!ranUnblocked(alert)) return null;
    return alert.triageStatus === 'Reviewed'
      ? pass('Reviewed.')
      : fail(`Not blocked, and not reviewed. ${origin(alert)}`);
  },
});

export const staleAlert = defineRule({
  code: 'halcyon-stale-alert',
  priority: 2,
  title: 'Review Halcyon alerts within a week',
  description: `Blocked attacks, brute-force attempts and vulnerable drivers that are still untriaged after ${STALE_DAYS} days.`,
  why: 'A blocked attack still shows that someone got as far as the device, and will try again.',
  steps: [OPEN_ALERT, 'Find out how it reached the device, and close that way in.', REVIEW],
  guide: 'For software that you trust, add an override so that the alert does not return.',
  link: CONSOLE,
  benchmarks: [],
  asset: 'alert',
  needs: ['alert'],
  judge: ({ alert }, { now }) => {
    if (ranUnblocked(alert)) return null;
    if (alert.triageStatus === 'Reviewed') return pass('Reviewed.');
    return now - Date.parse(alert.firstOccurredAt) > STALE_DAYS * DAY
      ? fail(`Not reviewed. ${origin(alert)}`)
      : pass(`New for less than ${STALE_DAYS} days.`);
  },
});
