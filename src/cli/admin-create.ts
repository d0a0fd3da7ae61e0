import type { Command } from 'commander';
import { dataDirOption } from './data-dir-option.ts';

interface AdminOptions {
  company: string;
  email: string;
  dataDir: string;
}

export function addAdminCommand(program: Command): void {
  program
    .command('admin')
    .description("manage a server's accounts")
    .command('create')
    .description('create a company and its admin; the last line printed is an API token')
    .requiredOption('--company <name>', "the company's name")
    .requiredOption('--email <email>', "the admin's email")
    .addOption(dataDirOption())
    .action(async ({ company, email, dataDir }: AdminOptions) => {
      const { createAdmin } = await import('../server/auth/create-admin.ts');
      const place = { dataDir, databaseUrl: process.env.PARAPET_DATABASE_URL };
      const admin = await createAdmin(place, { companyName: company, email });
      console.log(
        `Created ${admin.companyName} (${admin.companyId}) with the admin ${admin.email}.`,
      );
      console.log(`Password, shown only now: ${admin.password}`);
      console.log('API token, shown only now:');
      console.log(admin.token);
    });
}
