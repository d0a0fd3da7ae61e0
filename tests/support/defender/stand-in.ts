import { daysAgo, startJsonApi, type Json, type Reply, type Request } from '../json-stand-in.ts';

// Shapes, limits and errors are those of Microsoft's reference for the Defender for Endpoint API.

export const DEFENDER_TENANT = '0b0e0c00-0000-4000-8000-00000000c0de';

/** Shaped like Entra's tokens, which are JWTs that name their tenant. */
export function defenderToken(signature = 'signature') {
  const claims = { tid: DEFENDER_TENANT, upn: 'ada@contoso.example' };
  return `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.${signature}`;
}

const withSevenDecimals = (days: number) => daysAgo(days).replace('Z', '1856Z');

export const machine = (id: string, fields: Json = {}): Json => ({
  id,
  computerDnsName: `${id}.contoso.example`,
  firstSeen: withSevenDecimals(300),
  lastSeen: withSevenDecimals(0.5),
  osPlatform: 'Windows11',
  osVersion: null,
  lastIpAddress: '192.0.2.10',
  agentVersion: '10.8760.26100.1',
  healthStatus: 'Active',
  onboardingStatus: 'Onboarded',
  riskScore: 'None',
  exposureLevel: 'Low',
  managedBy: 'Intune',
  rbacGroupId: 140,
  isExcluded: false,
  mergedIntoMachineId: null,
  ...fields,
});

export const antivirusRow = (machineId: string, fields: Json = {}): Json => ({
  id: machineId,
  machineId,
  avMode: '0',
  avIsSignatureUpToDate: 'True',
  dataRefreshTimestamp: daysAgo(1),
  ...fields,
});

export const defenderAlert = (id: string, fields: Json = {}): Json => ({
  id,
  title: 'Suspicious command line',
  severity: 'High',
  status: 'New',
  machineId: 'pc-ada',
  computerDnsName: 'pc-ada.contoso.example',
  alertCreationTime: withSevenDecimals(1),
  lastUpdateTime: withSevenDecimals(1),
  resolvedTime: null,
  ...fields,
});

/** It passes every rule. */
export const healthyTenant = () => ({
  machines: [machine('pc-ada'), machine('pc-bo')],
  antivirus: [antivirusRow('pc-ada'), antivirusRow('pc-bo')],
  alerts: [
    defenderAlert('high', { status: 'Resolved' }),
    defenderAlert('medium', { severity: 'Medium' }),
  ],
  vulnerabilities: [
    { id: 'CVE-2024-0001', severity: 'High', publicExploit: false },
    { id: 'CVE-2024-0002', severity: 'Critical', publicExploit: true },
    { id: 'CVE-2024-0003', severity: 'Medium', publicExploit: true },
  ] as Json[],
  exposures: [
    ['pc-ada', 'CVE-2024-0001'],
    ['pc-ada', 'CVE-2024-0003'],
  ] as [machineId: string, cveId: string][],
});

export type DefenderTenant = ReturnType<typeof healthyTenant>;

export const defenderError = (status: number, code: string, message = code): Reply => ({
  status,
  body: { error: { code, message, target: '|0f0e.1.' } },
});

export async function startDefender({ acceptsToken = (_token: string): boolean => true } = {}) {
  function list(
    rows: Json[],
    { path, query }: Request,
    filterable: string[],
    most = 10_000,
  ): Reply {
    const tests = query
      .get('$filter')
      ?.split(' or ')
      .map((test) => /^(\w+) eq '(.*)'$/.exec(test));
    const [top, skip] = [Number(query.get('$top') ?? most), Number(query.get('$skip'))];
    if (top > most || tests?.some((test) => !filterable.includes(test?.[1] ?? ''))) {
      return defenderError(400, 'BadRequest', 'Filter parameter is invalid');
    }
    const found = rows.filter((row) => tests?.some((test) => row[test![1]!] === test![2]) ?? true);
    const end = skip + Math.min(top, standIn.pageSize);
    const next = new URLSearchParams({ ...Object.fromEntries(query), $skip: `${end}` });
    const hasLink = standIn.pageSize < top && end < found.length;
    const link = hasLink
      ? `https://api.security.microsoft.com${path}?${next.toString()}`
      : undefined;
    return { body: { value: found.slice(skip, end), '@odata.nextLink': link } };
  }

  function answer(request: Request): Reply {
    if (!request.token || !standIn.acceptsToken(request.token)) {
      return defenderError(401, 'Unauthorized', 'Invalid Authorization payload.');
    }
    const { machines, antivirus, alerts, vulnerabilities, exposures } = standIn.tenant;
    const cve = (id: string) => vulnerabilities.find((each) => each.id === id)!;
    const [, , collection, id, part] = request.path.split('/');
    const notFound = defenderError(404, 'ResourceNotFound');
    if (collection === 'deviceavinfo') return list(antivirus, request, ['machineId']);
    if (id === 'machinesVulnerabilities') {
      const rows = exposures.map(([machineId, cveId]) => ({
        machineId,
        cveId,
        severity: cve(cveId).severity,
      }));
      return list(rows, request, ['severity', 'machineId', 'cveId']);
    }
    if (collection === 'vulnerabilities')
      return list(vulnerabilities, request, ['id', 'severity'], 8000);
    if (part === 'vulnerabilities') {
      return list(
        exposures.filter(([machineId]) => machineId === id).map(([, cveId]) => cve(cveId)),
        request,
        [],
      );
    }
    const rows = collection === 'machines' ? machines : alerts;
    if (!id) return rows === machines && rows.length === 0 ? notFound : list(rows, request, []);
    const body = rows.find((row) => row.id === id);
    return body ? { body } : notFound;
  }

  const state = { tenant: healthyTenant(), pageSize: Infinity, acceptsToken };
  const standIn: Awaited<ReturnType<typeof startJsonApi>> & typeof state = Object.assign(
    await startJsonApi(answer),
    state,
  );
  return standIn;
}
