import {
  assignDeviceUser,
  changeDeviceUser,
  getDeviceCounts,
  listDevices,
  listHalcyonDevices,
  listUserAssets,
  listUserDevices,
  removeDeviceUser,
} from '../../shared/contract/devices.ts';
import { AppError } from '../app-error.ts';
import { requireHalcyon } from '../halcyon/source.ts';
import { handle } from '../http/handle.ts';
import { readPage, requirePerson } from '../people/queries.ts';
import { freshenPeople } from '../people/refresh.ts';
import { readFresh } from '../people/routes.ts';
import { setOwner } from './owners.ts';
import { countDevices, readDevices, readDevicesOf, requireDevice } from './queries.ts';

const list = handle(listDevices, (query, context) =>
  readFresh(context, (db) => readDevices(db, query)),
);

const counts = handle(getDeviceCounts, (_input, context) => readFresh(context, countDevices));

const ofAccount = handle(listHalcyonDevices, (query, context) =>
  readFresh(context, async (db) => {
    await requireHalcyon(db, query.id);
    return readDevices(db, query);
  }),
);

const ofUser = handle(listUserDevices, ({ id }, context) =>
  readFresh(context, async (db) => {
    await requirePerson(db, id);
    return { devices: await readDevicesOf(db, id) };
  }),
);

const candidates = handle(listUserAssets, async ({ page, pageSize, search }, context) => {
  const { users, total } = await readFresh(context, (db) =>
    readPage(db, { page, limit: pageSize, search, sortBy: 'name' }),
  );
  return { data: users.map(({ userId, name, email }) => ({ id: userId, name, email })), total };
});

const assigning = [assignDeviceUser, changeDeviceUser].map((route) =>
  handle(route, async ({ id, userAssetId }, { services, company, tenant, audit }) => {
    await freshenPeople(services, company.id);
    return tenant.write(async (db, tx) => {
      const device = await requireDevice(db, id);
      const person = await requirePerson(db, userAssetId);
      const { name, owner } = device;
      if (route === assignDeviceUser && owner && owner.userId !== person.userId) {
        throw new AppError('CONFLICT', `${name} is already ${owner.name}'s.`, {
          cure: 'Change its user instead.',
        });
      }
      await audit(tx, 'device.assigned', `Assigned the device ${name} to ${person.name}.`);
      return setOwner(db, device, person, tx.now);
    });
  }),
);

const remove = handle(removeDeviceUser, async ({ id }, { services, company, tenant, audit }) => {
  await freshenPeople(services, company.id);
  return tenant.write(async (db, tx) => {
    const { name } = await setOwner(db, await requireDevice(db, id), null, tx.now);
    await audit(tx, 'device.assigned', `Removed the user of the device ${name}.`);
    return { success: true } as const;
  });
});

export const deviceHandlers = [list, counts, ofAccount, ofUser, candidates, ...assigning, remove];
