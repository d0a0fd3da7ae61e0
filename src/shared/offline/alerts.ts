import { z } from 'zod';
import { id } from '../contract/fields.ts';
import {
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
  ransomwareAlert,
} from '../contract/halcyon.ts';
import { alertSearchText, levelOf, triageOf } from '../domain/ransomware-alert.ts';
import { searchKey } from '../domain/search-key.ts';
import { definePart, notKept } from './part.ts';

const account = z.object({
  id,
  status: getHalcyonStatus.output,
  dashboard: getHalcyonDashboard.output,
  alerts: z.array(ransomwareAlert).describe('The latest first.'),
});

type Account = z.infer<typeof account>;

function accountOf(accounts: readonly Account[], wanted: string): Account {
  const found = accounts.find((each) => each.id === wanted);
  if (found) return found;
  throw notKept('This Halcyon account is not kept on this computer.');
}

export const alertsPart = definePart({
  name: 'alerts',
  summary: "For offline review: each Halcyon account's latest alerts, counts and status",
  document: z.object({ accounts: z.array(account) }),
  answers: (answer) => [
    answer(getHalcyonStatus, (input, { accounts }) => accountOf(accounts, input.id).status),

    answer(getHalcyonDashboard, (input, { accounts }) => accountOf(accounts, input.id).dashboard),

    answer(
      listHalcyonAlerts,
      ({ page, pageSize, level, triage, search, ...input }, { accounts }) => {
        const { alerts, dashboard } = accountOf(accounts, input.id);
        const found = alerts.filter(
          (alert) =>
            (!level || levelOf(alert) === level) &&
            (!triage || triageOf(alert) === triage) &&
            (!search || alertSearchText(alert).includes(searchKey(search))),
        );
        const shown = found.slice((page - 1) * pageSize, page * pageSize);
        const isCut = alerts.length < dashboard.alerts.total;
        if (isCut && (level || triage || search || shown.length < pageSize)) {
          const kept = alerts.length.toLocaleString('en-US');
          throw notKept(`Only the latest ${kept} alerts are kept on this computer, unfiltered.`);
        }
        const total = isCut ? dashboard.alerts.total : found.length;
        return { alerts: shown, total, totalPages: Math.ceil(total / pageSize) };
      },
    ),
  ],
});
