import { homedir, release } from 'node:os';
import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { redact } from '../shared/redact.ts';
import { dataDirOption } from './data-dir-option.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description(
      "check the key, the database and each connection's permissions; the report holds no secrets",
    )
    .addOption(dataDirOption())
    .action(async ({ dataDir }: { dataDir: string }) => {
      const { followNetworkSettings } = await import('../scanner/network/network.ts');
      const { examine } = await import('../server/doctor.ts');
      const { keyFromDesktop } = await import('./desktop-key.ts');
      await followNetworkSettings();
      console.log(
        `Parapet ${manifest.version}, Node ${process.versions.node}, ${process.platform} ${release()} ${process.arch}`,
      );
      const place = { dataDir, databaseUrl: process.env.PARAPET_DATABASE_URL };
      for await (const { subject, isWell, finding } of examine(place, () =>
        keyFromDesktop(dataDir),
      )) {
        console.log(
          redact(`${isWell ? 'ok     ' : 'PROBLEM'}  ${subject}: ${finding}`).replaceAll(
            homedir(),
            '~',
          ),
        );
        if (!isWell) process.exitCode = 1;
      }
    });
}
