import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Platform } from '../scanner/engine/platform.ts';
import type { HalcyonConnection } from '../scanner/platforms/halcyon/connection.ts';
import type { Ms365Connection } from '../scanner/platforms/ms365/connection.ts';
import type { SlackConnection } from '../scanner/platforms/slack/connection.ts';
import { parseDomain } from '../shared/domain/domain-name.ts';
import { PRIORITIES } from '../shared/domain/priority.ts';
import { errorMessage } from '../shared/error-message.ts';
import { formatOption, SCAN_FORMATS } from './output/format-option.ts';
import type { ScanFlags } from './scan-run.ts';
import { asOneCloud, type CloudConnection } from './whole-cloud.ts';

function commaList(value: string, earlier: string[] = []): string[] {
  const items = value
    .split(',')
    .map((item) => item.trim().toLowerCase())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError('Give one or more, separated by commas.');
  return [...earlier, ...items];
}

/** A subcommand with the options that every scan takes. */
function platformCommand(scan: Command, name: string): Command {
  return scan
    .command(name)
    .option('--rules <codes>', 'judge only these rules, and read only what they need', commaList)
    .addOption(formatOption(SCAN_FORMATS))
    .addOption(
      new Option(
        '--fail-on <priority>',
        'exit with 1 if a finding of this priority or a more urgent one fails',
      ).choices(PRIORITIES.map(String)),
    );
}

interface AwsFlags extends ScanFlags {
  regions?: string[];
  roleArn?: string;
  externalId?: string;
}

async function scanAwsAccount({
  regions = [],
  roleArn,
  externalId,
  ...flags
}: AwsFlags): Promise<void> {
  if (externalId !== undefined && roleArn === undefined)
    throw new Error('--external-id goes with --role-arn.');
  const [{ aws }, { scanAndReport }] = await Promise.all([
    import('../scanner/platforms/aws/platform.ts'),
    import('./scan-run.ts'),
  ]);
  const role = roleArn === undefined ? undefined : { arn: roleArn, externalId };
  await scanAndReport(aws, { access: { type: 'ambient' }, role, regions }, flags);
}

function httpUrl(value: string): string {
  if (/^https?:$/.test(URL.parse(value)?.protocol ?? '')) return value;
  throw new InvalidArgumentError('Give an http or https URL.');
}

function tenantUuid(value: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return value.toLowerCase();
  throw new InvalidArgumentError('A tenant ID is a UUID.');
}

interface TokenFlags extends ScanFlags, Pick<HalcyonConnection, 'region' | 'tenantId'> {
  apiUrl?: string;
  emergencyAccounts?: string[];
  domains?: string[];
  subscriptions?: string[];
  projects?: string[];
}

/** A subcommand for a platform that is read with the token in PARAPET_ACCESS_TOKEN. */
function tokenCommand(
  scan: Command,
  name: string,
  what: string,
  load: () => Promise<
    Platform<Ms365Connection & SlackConnection & CloudConnection & HalcyonConnection>
  >,
): Command {
  return platformCommand(scan, name)
    .description(`scan ${what}, with the token in PARAPET_ACCESS_TOKEN`)
    .option('--api-url <url>', 'send every API call to this origin instead', httpUrl)
    .action(
      async ({
        apiUrl,
        emergencyAccounts,
        domains,
        subscriptions,
        projects,
        region,
        tenantId,
        ...flags
      }: TokenFlags) => {
        const token = process.env.PARAPET_ACCESS_TOKEN?.trim().replace(/^Bearer\s+/i, '');
        if (!token) throw new Error(`Set PARAPET_ACCESS_TOKEN to an access token for ${what}.`);
        const { scanAndReport } = await import('./scan-run.ts');
        const connection = {
          token: async () => token,
          apiUrl,
          emergencyAccounts,
          companyDomains: domains,
          accounts: subscriptions ?? projects,
          region,
          tenantId,
        };
        await scanAndReport(await load(), connection, flags);
      },
    );
}

async function scanMailDomain(
  typed: string,
  { dns, selectors, ...flags }: ScanFlags & { dns?: string; selectors?: string[] },
): Promise<void> {
  const parsed = parseDomain(typed);
  if ('problem' in parsed) throw new Error(parsed.problem);
  const [{ emailDns }, { scanAndReport }] = await Promise.all([
    import('../scanner/platforms/email-dns/platform.ts'),
    import('./scan-run.ts'),
  ]);
  await scanAndReport(
    emailDns,
    { domain: parsed.domain, dnsServer: dns, dkimSelectors: selectors },
    flags,
  );
}

function portList(value: string, earlier: number[] = []): number[] {
  const ports = commaList(value).map((item) => (/^\d+$/.test(item) ? Number(item) : 0));
  if (ports.every((port) => port > 0 && port < 2 ** 16)) return [...earlier, ...ports];
  throw new InvalidArgumentError('A port is a number from 1 to 65535.');
}

async function readAuthorities(file: string): Promise<string> {
  const pem = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new Error(`--ca cannot be read: ${errorMessage(error)}`);
  });
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw new Error(`${file} holds no PEM certificate.`);
}

interface WebFlags extends ScanFlags {
  allowPrivate?: boolean;
  ca?: string;
  ports?: number[];
}

async function scanWebsite(
  url: string,
  { allowPrivate, ca: file, ports, ...flags }: WebFlags,
): Promise<void> {
  const ca = file === undefined ? undefined : await readAuthorities(file);
  const [{ sweeper }, { scanAndReport }] = await Promise.all([
    import('../scanner/platforms/sweeper/platform.ts'),
    import('./scan-run.ts'),
  ]);
  await scanAndReport(sweeper, { url, allowsPrivate: allowPrivate, ca, ports }, flags);
}

export function addScanCommand(program: Command): void {
  const scan = program.command('scan').description('scan an account, with no server or database');
  platformCommand(scan, 'aws')
    .description('scan an AWS account, with the credentials that the AWS_* variables select')
    .option('--regions <regions>', 'only these regions (default: every enabled one)', commaList)
    .option('--role-arn <arn>', 'assume this role first')
    .option('--external-id <id>', 'the external id that the role asks for')
    .action(scanAwsAccount);
  tokenCommand(
    scan,
    'ms365',
    'a Microsoft 365 tenant',
    async () => (await import('../scanner/platforms/ms365/platform.ts')).ms365,
  ).option('--emergency-accounts <names>', 'accounts that policies may exclude', commaList);
  tokenCommand(
    scan,
    'gws',
    'a Google Workspace account',
    async () => (await import('../scanner/platforms/gws/platform.ts')).gws,
  );
  tokenCommand(
    scan,
    'slack',
    'a Slack workspace',
    async () => (await import('../scanner/platforms/slack/platform.ts')).slack,
  ).option('--domains <domains>', "the company's mail domains, to tell outsiders by", commaList);
  tokenCommand(scan, 'azure', 'Azure subscriptions', async () =>
    asOneCloud((await import('../scanner/platforms/azure/platform.ts')).azure),
  ).option('--subscriptions <ids>', 'only these (default: every one that can be read)', commaList);
  tokenCommand(scan, 'gcp', 'Google Cloud projects', async () =>
    asOneCloud((await import('../scanner/platforms/gcp/platform.ts')).gcp),
  ).option('--projects <ids>', 'only these (default: every one that can be read)', commaList);
  tokenCommand(
    scan,
    'defender',
    'a Microsoft Defender tenant',
    async () => (await import('../scanner/platforms/defender/platform.ts')).defender,
  );
  tokenCommand(
    scan,
    'halcyon',
    'a Halcyon tenant',
    async () => (await import('../scanner/platforms/halcyon/platform.ts')).halcyon,
  )
    .addOption(
      new Option('--region <region>', 'where the tenant is (default: us)').choices(['us', 'eu']),
    )
    .option('--tenant-id <id>', "this tenant instead of the user's own", tenantUuid);
  platformCommand(scan, 'email')
    .description("check a domain's mail DNS")
    .argument('<domain>')
    .option('--dns <host:port>', "ask this resolver instead of the system's")
    .option('--selectors <names>', 'DKIM selectors to try besides the usual ones', commaList)
    .action(scanMailDomain);
  platformCommand(scan, 'web')
    .description('scan a website that you own, with Sweeper')
    .argument('<url>')
    .option('--allow-private', 'allow a private or loopback address')
    .option('--ca <file>', 'trust the authorities in this PEM file instead of the usual ones')
    .option('--ports <ports>', 'try these TCP ports instead of the usual ones', portList)
    .action(scanWebsite);
}
