import { type Command, InvalidArgumentError, Option } from 'commander';
import { PRIORITIES } from '../shared/domain/priority.ts';
import { formatOption } from './output/format-option.ts';
import type { ScanFlags } from './scan-run.ts';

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
    .addOption(formatOption())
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

export function addScanCommand(program: Command): void {
  const scan = program.command('scan').description('scan an account, with no server or database');
  platformCommand(scan, 'aws')
    .description('scan an AWS account, with the credentials that the AWS_* variables select')
    .option('--regions <regions>', 'only these regions (default: every enabled one)', commaList)
    .option('--role-arn <arn>', 'assume this role first')
    .option('--external-id <id>', 'the external id that the role asks for')
    .action(scanAwsAccount);
}
