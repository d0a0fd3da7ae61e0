import { expect, test } from 'vitest';
import { listDevices, listUserDevices } from '../contract/devices.ts';
import { listHalcyonAlerts } from '../contract/halcyon.ts';
import type { Route } from '../contract/route.ts';
import { alertsPart } from './alerts.ts';
import { devicesPart } from './devices.ts';

/** Two of five are kept, of each. */
const device = {
  name: 'pc',
  risk: 'Low',
  state: 'Active',
  lastSeen: null,
  owner: null,
  records: [],
};
const alert = { rule_code: 'Dxp', details: {} };
const CUT = {
  devices: [device, device],
  counts: { total: 5 },
  accounts: [{ id: 'id', alerts: [alert, alert], dashboard: { alerts: { total: 5 } } }],
};

function ask(route: Route, input: object): Promise<unknown> {
  const answer = [...alertsPart.answers, ...devicesPart.answers].find(
    (each) => each.route === route,
  )!;
  return answer.run(route.input.parse({ id: 'id', pageSize: 2, ...input }), {
    now: 0,
    read: async () => CUT as never,
  });
}

test.each([listDevices, listHalcyonAlerts])(
  'a cut copy of $path keeps its true total',
  async (route) => {
    expect(await ask(route, {})).toMatchObject({ total: 5, totalPages: 3 });
  },
);

test.each([
  [listDevices, { page: 2 }],
  [listDevices, { risk: 'High' }],
  [listDevices, { sortBy: 'name' }],
  [listUserDevices, {}],
  [listHalcyonAlerts, { page: 2 }],
  [listHalcyonAlerts, { level: 'Block' }],
])('a cut copy never answers that there is none (case %#)', async (route, input) => {
  await expect(ask(route, input)).rejects.toThrow(/kept on this computer/);
});
