import type { Command } from 'commander';
import { type Format, formatOption } from './output/format-option.ts';
import { table } from './output/table.ts';
import { json, writeOut } from './output/write.ts';

async function listRules({ format }: { format: Format }): Promise<void> {
  const { PLATFORMS } = await import('../scanner/platforms/registry.ts');
  const rules = PLATFORMS.flatMap((platform) =>
    platform.rules.map(({ code, priority, title }) => ({
      code,
      platform: platform.code,
      priority,
      title,
    })),
  );
  if (format === 'json') return writeOut(json(rules));
  const header = ['code', 'platform', 'priority', 'title'];
  const rows = rules.map((rule) => Object.values(rule).map(String));
  if (format === 'table')
    return writeOut(
      table(
        header.map((name) => name.toUpperCase()),
        rows,
      ),
    );
  const { csv } = await import('../shared/csv.ts');
  return writeOut(csv(header, rows));
}

export function addRulesCommand(program: Command): void {
  program
    .command('rules')
    .description('list the rules')
    .addOption(formatOption())
    .action(listRules);
}
