import { DAY } from '../../../../shared/domain/time.ts';
import { known } from '../../../engine/parse.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { defineRule, DOCS } from '../define.ts';
import type { Alert } from '../facts.ts';

const STALE_DAYS = 7;

const ABOUT = {
  steps: [
    'In the Defender portal, open Investigation & response, Incidents & alerts, Alerts.',
    'Open the alert and read its story. If the threat is real, isolate the device and remove it.',
    'Choose Manage alert, give a classification, and set the status to Resolved.',
  ],
  link: `${DOCS}/manage-alerts`,
  benchmarks: [],
  asset: 'alert',
  needs: ['alert'],
} as const;

function standing({ status, raisedAt }: Alert): string {
  const since = raisedAt ? `Raised on ${raisedAt.slice(0, 10)}, and still` : 'Still';
  return `${since} ${status === 'New' ? 'new' : 'in progress'}.`;
}

export const highAlert = defineRule({
  ...ABOUT,
  code: 'defender-high-alert',
  priority: 1,
  title: 'Resolve high-severity Defender alerts',
  description: 'Alerts of high severity whose status is not Resolved.',
  why: 'Defender keeps this severity for what goes with an intrusion, such as credential theft and ransomware.',
  guide: 'Resolving an alert changes nothing on the device, so deal with its cause first.',
  judge: ({ alert }) => {
    if (known(alert.severity, 'severity') !== 'High') return null;
    return known(alert.status, 'status') === 'Resolved' ? pass('Resolved.') : fail(standing(alert));
  },
});

export const staleAlert = defineRule({
  ...ABOUT,
  code: 'defender-stale-alert',
  priority: 2,
  title: 'Resolve medium-severity Defender alerts within a week',
  description: `Alerts of medium severity that are still unresolved after ${STALE_DAYS} days.`,
  why: 'An intrusion often shows first as a few medium alerts that nobody looked at.',
  guide: 'If the same harmless alert keeps coming, tune it rather than leaving it open.',
  judge: ({ alert }, { now }) => {
    if (known(alert.severity, 'severity') !== 'Medium') return null;
    if (known(alert.status, 'status') === 'Resolved') return pass('Resolved.');
    const age = now - Date.parse(known(alert.raisedAt, 'alertCreationTime'));
    return age > STALE_DAYS * DAY
      ? fail(standing(alert))
      : pass(`Open for less than ${STALE_DAYS} days.`);
  },
});
