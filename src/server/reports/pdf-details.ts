import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { ReportRule, TrustReport } from '../../shared/contract/trust.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { PRIORITY_LABELS } from '../../shared/domain/priority.ts';
import {
  causesInWords,
  changeInWords,
  countsInWords,
  namesInWords,
} from '../../shared/domain/trust-wording.ts';
import { dayInWords, timeInWords } from '../date-words.ts';
import { RIGHT_TO_LEFT } from '../pdf/direction.ts';
import { CONTENT_WIDTH, MUTED } from '../pdf/palette.ts';
import { pdfTable } from '../pdf/table.ts';
import { figure, PRIORITY_COLORS } from './pdf-style.ts';

/** The first column takes the width that these leave. */
type Columns = [first: string, ...rest: [heading: string, width: number][]];

const CELL_GAP = 8;
const LONGEST_NAME = 120;

const METHOD = [
  'Parapet reads the settings of each connected account and judges them by rules. A finding is one rule on one asset. What could not be read is listed as not checked, and never counts as a pass.',
  'The grade is C while anything is to be fixed immediately, else B while anything is to be fixed within a week, else A while anything is to be fixed within a month, else A+. The score is the share of checked findings that pass or are exempted, taken per rule and weighted by priority.',
  'This is a record of automated checks at one time. It is not an audit opinion or a certification.',
];

function section(
  title: string,
  columns: Columns,
  rows: TableCell[][],
  whenEmpty?: string,
): Content {
  if (rows.length === 0 && whenEmpty === undefined) return [];
  const heading = { text: title, style: 'heading' };
  if (rows.length === 0) {
    return { stack: [heading, { text: whenEmpty ?? '', style: 'muted' }], unbreakable: true };
  }
  const [first, ...rest] = columns;
  const widths = rest.map(([, width]) => width);
  const left = widths.reduce((room, width) => room - width - CELL_GAP, CONTENT_WIDTH);
  return pdfTable([first, ...rest.map(([name]) => name)], [left, ...widths], rows, title);
}

function small(text: string): Content {
  return { text, fontSize: 8, color: MUTED };
}

function assets(names: readonly string[], count: number): Content[] {
  const short = names.map((name) =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME).toWellFormed()}…` : name,
  );
  // A right-to-left name would turn its neighbours around, so then each gets a line.
  const separator = short.some((name) => RIGHT_TO_LEFT.test(name)) ? '\n' : ', ';
  return names.length > 0 ? [small(namesInWords(short, count, separator))] : [];
}

function titleOf({ rule_display_name, isSelfReported }: ReportRule): Content {
  return { text: [rule_display_name, isSelfReported ? small('  Self-reported') : ''] };
}

function openRow(rule: ReportRule): TableCell[] {
  const priority = rule.rule_priority_id;
  return [
    [titleOf(rule), ...assets(rule.assets, rule.counts.failing)],
    PLATFORM_NAMES[rule.platform],
    { text: PRIORITY_LABELS[priority], color: PRIORITY_COLORS[priority] },
    figure(rule.counts.failing),
    rule.openSince ? dayInWords(rule.openSince) : '',
  ];
}

function exemptionRows(rule: ReportRule): TableCell[][] {
  return rule.accepted.map(({ reason, by, created_at, expires_at, count, assets: names }) => [
    [titleOf(rule), ...assets(names, count)],
    figure(count),
    [reason, small(`${by}, ${dayInWords(created_at)}`)],
    expires_at ? dayInWords(expires_at) : 'No end',
  ]);
}

/** Everything after the first page. */
export function detailPages(report: TrustReport): Content {
  const platform: [string, number] = ['Platform', 84];
  return [
    section(
      'What was fixed in the last 30 days',
      ['Rule', ['Findings', 44], ['Last fixed', 58]],
      report.fixed.map((each) => [each.rule_display_name, figure(each.count), dayInWords(each.at)]),
      'No finding went from failing to passing.',
    ),
    section(
      'What is open',
      ['Rule', platform, ['Priority', 78], ['Failing', 30], ['Open since', 58]],
      report.nonCompliant.map(openRow),
      'Nothing that was checked is failing.',
    ),
    section(
      'Exemptions',
      ['Rule', ['Assets', 30], ['Reason', 200], ['Ends', 58]],
      report.exemptions.flatMap(exemptionRows),
      'No finding is exempted.',
    ),
    section(
      'Rules that were switched off or given another priority',
      ['Rule', ['Now', 120], ['Reason', 200]],
      report.changedRules.map((change) => [
        change.title,
        changeInWords(change),
        [change.reason, small(`${change.setBy}, ${dayInWords(change.setAt)}`)],
      ]),
    ),
    section(
      'What was not checked',
      ['Rule', platform, ['Findings', 44], ['Why', 92]],
      report.notChecked.map((rule) => [
        titleOf(rule),
        PLATFORM_NAMES[rule.platform],
        figure(rule.counts.unknown),
        causesInWords(rule),
      ]),
    ),
    section(
      'What is compliant',
      ['Rule', platform, ['Findings', 70]],
      report.compliant.map((rule) => [
        titleOf(rule),
        PLATFORM_NAMES[rule.platform],
        countsInWords(rule),
      ]),
    ),
    section(
      'Connections',
      ['Account', platform, ['Last read', 104], ['State', 92]],
      report.connection.map(({ name, checkedAt, isRead, isSelfReported, ...rest }) => [
        name,
        PLATFORM_NAMES[rest.platform],
        checkedAt ? timeInWords(checkedAt) : 'Never',
        isRead ? (isSelfReported ? 'Self-reported' : 'Read') : 'Could not be read',
      ]),
      'Nothing is connected.',
    ),
    {
      unbreakable: true,
      stack: [
        { text: 'How to read this report', style: 'heading' },
        ...METHOD.map((text) => ({ text, fontSize: 9, marginBottom: 4 })),
        report.showsAssetNames ? [] : small('The names of assets and accounts are left out.'),
      ],
    },
  ];
}
