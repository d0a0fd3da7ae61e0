import { Option, type Command } from 'commander';
import type { DatabasePlace } from '../server/db/open.ts';
import type * as Commands from '../server/operator/commands.ts';
import { SUBSCRIPTION_STATUSES } from '../shared/domain/plan.ts';
import { dataDirOption } from './data-dir-option.ts';

type Run<Options> = (
  commands: typeof Commands,
  place: DatabasePlace,
  options: Options,
) => Promise<string[]>;

const COMPANY = ['--company <name>', "the company's name or id"] as const;

export function addAdminCommand(program: Command): void {
  const admin = program
    .command('admin')
    .description("the operator's tasks: accounts, providers, plans and codes");

  /** Each prints the lines that `run` returns. */
  function task<Options>(name: string, description: string, run: Run<Options>): Command {
    return admin
      .command(name)
      .description(description)
      .addOption(dataDirOption())
      .action(async (options: Options & { dataDir: string }) => {
        const place = { dataDir: options.dataDir, databaseUrl: process.env.PARAPET_DATABASE_URL };
        const lines = await run(await import('../server/operator/commands.ts'), place, options);
        // Company names are other people's text, and a terminal obeys control characters.
        for (const line of lines) console.log(line.replace(/[^\P{Cc}\t]/gu, ' '));
      });
  }

  task<{ company: string; email: string }>(
    'create',
    'create a company and its admin; the last line printed is an API token',
    async ({ createAdmin }, place, { company, email }) => {
      const made = await createAdmin(place, { companyName: company, email });
      return [
        `Created ${made.companyName} (${made.companyId}) with the admin ${made.email}.`,
        `Password, shown only now: ${made.password}`,
        'API token, shown only now:',
        made.token,
      ];
    },
  )
    .requiredOption('--company <name>', "the company's name")
    .requiredOption('--email <email>', "the admin's email");

  task(
    'companies',
    'list id, plan, status, provider application and name, between tabs',
    async ({ listCompanies }, place) =>
      (await listCompanies(place)).map(({ id, planId, status, providerApplication, name }) =>
        [id, planId, status, providerApplication ?? '-', name].join('\t'),
      ),
  );

  for (const [name, outcome] of [
    ['approve', 'approved'],
    ['deny', 'denied'],
  ] as const) {
    task<{ company: string }>(
      name,
      `${name} a company as a service provider`,
      async ({ decide }, place, { company }) => [
        `The application of ${await decide(place, company, name === 'approve')} is ${outcome}.`,
      ],
    ).requiredOption(...COMPANY);
  }

  task<{ company: string; plan?: string; status?: string }>(
    'plan',
    "set a company's plan or subscription status",
    async ({ choosePlan }, place, { company, plan, status }) => [
      await choosePlan(place, company, { planId: plan, status }),
    ],
  )
    .requiredOption(...COMPANY)
    .option('--plan <id>', 'a plan from PARAPET_PLANS; by default essential or training')
    .addOption(
      new Option('--status <status>', "the subscription's status").choices(SUBSCRIPTION_STATUSES),
    );

  task<{ plan?: string; count: string }>(
    'codes',
    'issue AppSumo codes, one to a line',
    ({ makeCodes }, place, { plan, count }) =>
      makeCodes(place, { planId: plan, count: Number(count) }),
  )
    .option('--plan <id>', 'the plan that they give; by default the first')
    .option('--count <number>', 'how many, up to 1000', '1');

  task(
    'forget-key',
    'let a team server start with a new PARAPET_VAULT_KEY, if the old one is lost',
    async ({ forgetKey }, place) => {
      await forgetKey(place);
      return [
        'The next server to start sets the key. Accounts and authenticators must be connected again.',
      ];
    },
  );

  task<{ email: string; mfaOff?: boolean }>(
    'reset-password',
    'let someone who is locked out choose a new password; the last line printed is their code',
    async ({ allowReset }, place, { email, mfaOff }) => [
      'Paste this code under "Forgot password?" within an hour:',
      await allowReset(place, email, mfaOff === true),
    ],
  )
    .requiredOption('--email <email>', "the account's email")
    .option('--mfa-off', 'also turn their MFA off');
}
