// Made-up results, with the fields that each tool writes.

const MONDAY = Date.parse('2025-03-03T09:00:00Z');

export const onDay = (day: number) => new Date(MONDAY + day * 86_400_000).toISOString();

export function prowlerFinding({
  check = 's3_bucket_public_access',
  name = 'reports',
  status = 'FAIL',
  day = 0,
  account = '111122223333',
  region = 'eu-west-1',
  severity = 5,
  isMuted = false,
} = {}) {
  const detail = `Bucket ${name} was judged ${status}.`;
  return {
    message: detail,
    metadata: { event_code: check, product: { name: 'Prowler', uid: 'prowler' }, version: '1.4.0' },
    severity_id: severity,
    status: isMuted ? 'Suppressed' : 'New',
    status_id: isMuted ? 3 : 1,
    status_code: status,
    status_detail: detail,
    unmapped: {
      categories: ['internet-exposed'],
      compliance: { 'CIS-5.0': ['2.1.4'], SOC2: ['cc_6_1'], HIPAA: ['164_308_a_1_ii_b'] },
    },
    finding_info: { title: `Title of ${check}`, desc: 'Looks at the **bucket**.', uid: name },
    resources: [{ region, name, type: 'AwsS3Bucket', uid: `arn:aws:s3:::${name}`, data: {} }],
    class_uid: 2004,
    cloud: { account: { name: '', uid: account }, provider: 'aws', region },
    remediation: {
      desc: 'Block public access.\n- Review the policy.',
      references: ['aws s3api put-public-access-block', 'https://docs.example.com/s3'],
    },
    risk_details: 'Anyone may read it.',
    time: Date.parse(onDay(day)) / 1000,
  };
}

export function nucleiLine(changes: Record<string, unknown> = {}) {
  return {
    'template-id': 'git-config',
    info: { name: 'Git configuration is served', severity: 'medium', reference: null },
    type: 'http',
    host: 'shop.example.com',
    port: '443',
    scheme: 'https',
    url: 'https://shop.example.com',
    'matched-at': 'https://shop.example.com/.git/config?token=hunter2',
    'extracted-results': ['hunter2'],
    request: 'GET /.git/config HTTP/1.1\r\nCookie: hunter2\r\n\r\n',
    timestamp: onDay(0).replace('Z', '123456+00:00'),
    'matcher-status': true,
    ...changes,
  };
}

/** One control for each result, numbered from 1. */
export function scubaReport(results: string[], prefix = 'MS.AAD') {
  const Controls = results.map((Result, place) => ({
    'Control ID': `${prefix}.${place + 1}.1v1`,
    Requirement: `Setting &quot;${place + 1}&quot; SHALL be on.<div class='badges'>Badge</div>`,
    Result,
    Criticality: Result === 'Warning' ? 'Should' : 'Shall',
    Details: 'Found:<ul><li>Zoë</li><li>Łukasz 🔑</li></ul>',
  }));
  return {
    MetaData: { TenantId: 'tenant-1', DisplayName: 'Café Müller', TimestampZulu: onDay(0) },
    Results: {
      AAD: [{ GroupName: 'Sign-in', GroupReferenceURL: 'https://example.com/', Controls }],
    },
    Raw: { users: [{ name: 'a' }, { name: 'b' }] },
  };
}
