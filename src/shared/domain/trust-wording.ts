import type { RuleSetting } from '../contract/rule-settings.ts';
import type { ReportRule, TrustReport } from '../contract/trust.ts';
import { counted } from '../counted.ts';
import { isImported } from './platform.ts';
import { PRIORITY_LABELS } from './priority.ts';
import { GAP_LABELS } from './verdict.ts';

// What a report says of itself, the same on screen and on paper.

export function rulesOfReport(report: TrustReport): ReportRule[] {
  const all = [report.nonCompliant, report.compliant, report.exemptions, report.notChecked].flat();
  return [...new Map(all.map((rule) => [rule.rule_code, rule])).values()];
}

export function countsInWords({ counts }: ReportRule): string {
  const parts = [
    [counts.failing, 'failing'],
    [counts.passing, 'passing'],
    [counts.exempted, 'exempted'],
    [counts.unknown, 'not checked'],
  ] as const;
  return parts
    .flatMap(([count, word]) => (count > 0 ? `${count.toLocaleString('en-US')} ${word}` : []))
    .join(', ');
}

export function causesInWords({ causes }: ReportRule): string {
  return causes.map((cause) => GAP_LABELS[cause]).join(', ');
}

/** `names` are the first of `count`. */
export function namesInWords(names: readonly string[], count: number, separator = ', '): string {
  const rest = count - names.length;
  return [...names, ...(rest > 0 ? [`and ${rest.toLocaleString('en-US')} more`] : [])].join(
    separator,
  );
}

export function changeInWords({ priority, usualPriority }: RuleSetting): string {
  const now = priority === null ? 'Switched off' : PRIORITY_LABELS[priority];
  return `${now} (usually “${PRIORITY_LABELS[usualPriority]}”)`;
}

/** What a reader must know before relying on the grade. */
export function limitsOf(
  report: TrustReport,
  timeInWords: (time: string) => string,
): [label: string, text: string][] {
  const { measuredAt, notChecked, changedRules, connection, grade } = report;
  const unread = connection.filter(({ isRead }) => !isRead).length;
  const selfReported = rulesOfReport(report).filter(({ isSelfReported }) => isSelfReported).length;
  const imported = rulesOfReport(report).filter(({ platform }) => isImported(platform)).length;
  const off = changedRules.filter(({ priority }) => priority === null).length;
  const moved = changedRules.length - off;
  const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ');
  return [
    [
      'Measured',
      sentences(
        measuredAt ? `On or after ${timeInWords(measuredAt)}.` : 'Nothing was measured yet.',
        grade.isStale && 'That is over seven days ago.',
      ),
    ],
    [
      'Not checked',
      sentences(
        notChecked.length > 0 && `${counted(notChecked.length, 'rule')}, in whole or in part.`,
        unread > 0 && `${counted(unread, 'connection')} could not be read.`,
        'Whatever is not connected is left out.',
      ),
    ],
    [
      'Self-reported',
      selfReported + imported > 0
        ? sentences(
            selfReported > 0 && `${counted(selfReported, 'rule')}, from the company’s own answers.`,
            imported > 0 &&
              `${counted(imported, 'rule')}, from result files that the company imported.`,
            'Also its reasons for exemptions, and its documents.',
          )
        : 'Only its reasons for exemptions, and its documents.',
    ],
    [
      'Changed rules',
      changedRules.length > 0
        ? sentences(
            off > 0 && `${counted(off, 'rule')} switched off.`,
            moved > 0 && `${counted(moved, 'rule')} given another priority.`,
            'The grade and score follow that.',
          )
        : 'None.',
    ],
  ];
}
