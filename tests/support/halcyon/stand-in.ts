import { hash, randomUUID } from 'node:crypto';
import { daysAgo, startJsonApi, type Json, type Reply, type Request } from '../json-stand-in.ts';

// Shapes and limits are those of Halcyon's OpenAPI document. No real reply is on record.

export const HALCYON_TENANT = '0a1c0000-0000-4000-8000-00000000c0de';

export const HALCYON_LOGIN = {
  username: 'parapet@contoso.example',
  password: 'halcyon-marker-password',
};

export const halcyonDevice = (name: string, fields: Json = {}): Json => ({
  id: `id-${name}`,
  name,
  registeredDate: daysAgo(200),
  heartbeat: daysAgo(0.01),
  agentVersion: '2.10.1',
  operatingSystem: 'Windows 11 Pro',
  policyGroup: { id: 'Prevention', name: 'Prevention', owner: 'System' },
  ...fields,
});

export const halcyonAlert = (name: string, fields: Json = {}, days = 1): Json => ({
  id: hash('sha256', name),
  tenantId: HALCYON_TENANT,
  alertType: 'MaliciousExecutable',
  kind: 'MaliciousExecutable',
  action: 'Block',
  triageStatus: 'New',
  displayStatus: 'Visible',
  firstOccurredAt: daysAgo(days),
  lastOccurredAt: daysAgo(days),
  totalOccurrences: 1,
  assetCount: 1,
  summary: {
    artifact: {
      kind: 'File',
      sha256: hash('sha256', `${name}.exe`),
      filePath: `C:\\Temp\\${name}.exe`,
    },
  },
  primaryProcess: { username: 'CONTOSO\\ada', pid: '4120' },
  ...fields,
});

const policies = (state: string): Json => ({
  executionGuard: { state },
  halcyonLastGasp: { state },
  tamperGuard: { state },
  dataExfiltrationVolumetricProtection: { state: 'Detection' },
});

/** It passes every rule. */
export const healthyTenant = () => ({
  devices: [halcyonDevice('PC-ADA'), halcyonDevice('PC-CY')],
  alerts: [
    halcyonAlert('blocked'),
    halcyonAlert('reviewed', { action: 'Report', triageStatus: 'Reviewed' }, 3),
  ],
  groups: { Prevention: policies('Prevention'), Detection: policies('Detection') } as Record<
    string,
    Json
  >,
});

export type HalcyonTenant = ReturnType<typeof healthyTenant>;

export const halcyonError = (status: number, reason: string): Reply => ({
  status,
  body: { reason, success: false },
});

export async function startHalcyon() {
  function page(rows: Json[], asked: Json): Reply {
    const [currentPage, wanted] = [Number(asked.page ?? 1), Number(asked.pageSize ?? 10)];
    if (![10, 30, 50, 100].includes(wanted) || currentPage < 1)
      return halcyonError(400, 'Invalid paging');
    const size = Math.min(wanted, standIn.pageSize);
    const items = rows.slice((currentPage - 1) * size, currentPage * size);
    const pagination = {
      currentPage,
      totalPages: Math.ceil(rows.length / size),
      totalItems: rows.length,
    };
    return { body: { items: items.length > 0 ? items : undefined, pagination } };
  }

  function signIn({ path, token, body }: Request): Reply {
    const { login, accessTokens, refreshTokens } = standIn;
    const isLogin =
      path.endsWith('/login') &&
      body.username === login.username &&
      body.password === login.password;
    if (token || !(isLogin || refreshTokens.delete(body.refreshToken)))
      return halcyonError(401, 'Invalid user credentials');
    const tokens = { accessToken: randomUUID(), refreshToken: randomUUID() };
    accessTokens.add(tokens.accessToken);
    refreshTokens.add(tokens.refreshToken);
    return { body: tokens };
  }

  function detailOf({
    heartbeat,
    registeredDate,
    agentVersion,
    operatingSystem: _os,
    ...device
  }: Json): Json {
    return {
      ...device,
      tenantId: HALCYON_TENANT,
      createdDate: registeredDate,
      lastHeartbeatDate: heartbeat,
      ipAddresses: [{ value: '192.0.2.10', ipAddressType: 'V4' }],
      agent: { name: 'Halcyon Agent', version: agentVersion, driverVersion: '1.8.0' },
      system: {
        bootTime: '2025-01-02T03:04:05Z',
        manufacturer: 'Example',
        model: 'Notebook 14',
        type: 'Laptop',
        processor: 'x64',
      },
    };
  }

  function answer(request: Request): Reply {
    const { path, token, headers, body } = request;
    if (path.startsWith('/identity/auth/')) return signIn(request);
    if (!standIn.accessTokens.has(token ?? '')) return halcyonError(401, 'Unauthorized');
    if ((headers['x-tenantid'] ?? HALCYON_TENANT) !== HALCYON_TENANT)
      return halcyonError(403, 'Forbidden');
    const query = Object.fromEntries(request.query);
    const { devices, alerts, groups } = standIn.tenant;
    const [, , collection, id = '', part] = path.split('/');
    const found = (reply: Json | undefined): Reply =>
      reply ? { body: reply } : halcyonError(404, 'Not found');
    switch (collection) {
      case 'tenants':
        return found({ id, name: 'Contoso' });
      case 'deployment-groups':
        return page(
          [{ deploymentGroup: { id: 'default', isDefault: true }, tenantId: HALCYON_TENANT }],
          query,
        );
      case 'policy-groups':
        return found(groups[id] && { id, name: id, isDefault: false, policies: groups[id] });
      case 'assets':
        return id === 'search'
          ? page(devices, body.pagination)
          : found(devices.filter((each) => each.id === id).map(detailOf)[0]);
      case 'alerts': {
        if (part === 'assets')
          return page(
            [{ id: 'id-PC-ADA', name: 'PC-ADA', kind: 'Endpoint', eventCount: 1 }],
            query,
          );
        if (id) return found(alerts.find((each) => each.id === id));
        const matching = alerts
          .filter(({ lastOccurredAt }) => lastOccurredAt > (query.lastSeenAfter ?? ''))
          .filter(({ triageStatus }) => triageStatus === (query.triageStatus ?? triageStatus));
        return page(
          matching.toSorted((a, b) => b.lastOccurredAt.localeCompare(a.lastOccurredAt)),
          query,
        );
      }
      default:
        return found(undefined);
    }
  }

  const state = {
    tenant: healthyTenant(),
    pageSize: Infinity,
    login: { ...HALCYON_LOGIN },
    /** Clear them to let them expire. `token` is for a scan that has no password. */
    accessTokens: new Set<string>(['token']),
    refreshTokens: new Set<string>(),
  };
  const standIn: Awaited<ReturnType<typeof startJsonApi>> & typeof state = Object.assign(
    await startJsonApi(answer),
    state,
  );
  return standIn;
}
