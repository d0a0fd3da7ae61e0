import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import type { Platform } from '../src/scanner/engine/platform.ts';
import { codePrefixOf, TEMPLATES } from '../src/scanner/platforms/checklist/templates.ts';
import { PLATFORMS } from '../src/scanner/platforms/registry.ts';
import { CHECKLIST_PLATFORMS } from '../src/shared/domain/checklist.ts';
import { PLATFORM_NAMES } from '../src/shared/domain/platform.ts';

export const RULES_PAGE = join(import.meta.dirname, '../docs/rules.md');

const INTRODUCTION = `# Rules

Priority 1 means fix immediately, 2 within a week and 3 within a month. A benchmark id means that a
rule is related to that control, not that passing it proves compliance. A rule that does not apply
to an asset gives no finding.

This page is made from the rules themselves, by \`node scripts/rule-docs.ts\`.`;

function escaped(text: string): string {
  return text.replaceAll(/[*|<]/g, '\\$&');
}

/** One row for each template, where every item would swamp the rules that are really read. */
function checklistSection(count: number): string {
  const rows = CHECKLIST_PLATFORMS.map((template) => {
    const { name, summary, items } = TEMPLATES[template];
    return `| ${name} | \`${codePrefixOf(template)}*\` | ${items.length} | ${summary} |`;
  });
  return [
    `## Checklists (${count} self-reported items)\n`,
    'These are [answered by you](checklists.md), not read. `parapet rules` lists each item.\n',
    '| Checklist | Codes | Items | Covers |',
    '|-|-|-|-|',
    ...rows,
  ].join('\n');
}

function platformSection({ code, rules, kinds }: Platform<never>): string {
  if (code === 'CHECKLIST') return checklistSection(rules.length);
  const tables = [...Map.groupBy(rules, ({ asset }) => asset)].map(([kind, own]) => {
    const rows = own.map(
      (rule) =>
        `| \`${rule.code}\` | ${rule.priority} | [${escaped(rule.title)}](${rule.link}). ${escaped(rule.description)} | ${rule.benchmarks.join('; ')} |`,
    );
    return [
      `### ${kinds[kind]?.name}\n`,
      '| Code | Priority | Rule | Benchmarks |',
      '|-|-|-|-|',
      ...rows,
    ].join('\n');
  });
  return [`## ${PLATFORM_NAMES[code]} (${rules.length} rules)`, ...tables].join('\n\n');
}

export async function rulesPage(): Promise<string> {
  const page = [INTRODUCTION, ...PLATFORMS.map(platformSection)].join('\n\n');
  return format(page, { ...(await resolveConfig(RULES_PAGE)), filepath: RULES_PAGE });
}

if (import.meta.main) writeFileSync(RULES_PAGE, await rulesPage());
