import type { CanvasElement, Column, Content, TableCell } from 'pdfmake/interfaces.js';
import type { TrustReport } from '../../shared/contract/trust.ts';
import { PRIORITIES, PRIORITY_LABELS, PRIORITY_NAMES } from '../../shared/domain/priority.ts';
import { limitsOf, rulesOfReport } from '../../shared/domain/trust-wording.ts';
import { dayInWords, timeInWords } from '../date-words.ts';
import { RIGHT_TO_LEFT_LINE } from '../pdf/direction.ts';
import { BRAND, CONTENT_WIDTH, HAIRLINE, INK, MUTED, PANEL } from '../pdf/palette.ts';
import { pdfTable } from '../pdf/table.ts';
import { figure, GRADE_COLORS, GREEN, PRIORITY_COLORS, RED } from './pdf-style.ts';
import { trendChart } from './pdf-trend.ts';

export interface Branding {
  logo?: string;
  provider?: { name: string; logo?: string };
}

const GUTTER = 24;
const HALF = (CONTENT_WIDTH - GUTTER) / 2;
const FIRST_FIXES = 5;

/** The first page, which must stand alone. */
export function summaryPage(report: TrustReport, branding: Branding, now: number): Content {
  const { open, nonCompliant, exemptions, compliant } = report;
  const tally = (label: string, count: number, color: string): Content => ({
    columns: [
      { text: label, color },
      { text: figure(count), bold: true, alignment: 'right', width: 40 },
    ],
    margin: [0, 0, 0, 3],
  });
  return [
    masthead(report, branding, now),
    tiles(report),
    {
      columnGap: GUTTER,
      columns: [
        {
          width: HALF,
          stack: [
            { text: 'Score, last 30 days', style: 'subheading' },
            trendChart(report.trend, HALF),
          ],
        },
        {
          width: HALF,
          stack: [
            { text: 'Rules', style: 'subheading' },
            ...PRIORITIES.map((each) =>
              tally(PRIORITY_LABELS[each], open[PRIORITY_NAMES[each]], PRIORITY_COLORS[each]),
            ),
            tally('Compliant', compliant.length, INK),
            tally('With exemptions', exemptions.length, INK),
          ],
        },
      ],
    },
    categories(report),
    nonCompliant.length === 0
      ? []
      : [
          { text: 'What to fix first', style: 'subheading' },
          pdfTable(
            ['Rule', 'Priority', { text: 'Failing', style: 'columnHeading', alignment: 'right' }],
            [CONTENT_WIDTH - 146, 90, 40],
            nonCompliant
              .slice(0, FIRST_FIXES)
              .map(({ rule_priority_id: priority, ...rule }) => [
                rule.rule_display_name,
                { text: PRIORITY_LABELS[priority], color: PRIORITY_COLORS[priority] },
                { text: figure(rule.counts.failing), alignment: 'right' },
              ]),
          ),
        ],
    { text: 'What this report rests on', style: 'subheading' },
    limitsOf(report, timeInWords).map(([label, text]) => ({
      columns: [{ text: label, width: 76, color: MUTED }, text],
      fontSize: 8.5,
      marginBottom: 2,
    })),
  ];
}

/** Small enough that a name keeps to a few lines, and none of a right-to-left one wraps. */
function sizeFor(name: string, width: number, largest: number): number {
  const averageLetter = 0.52;
  return Math.min(largest, width / (Math.min(name.length, RIGHT_TO_LEFT_LINE) * averageLetter));
}

function masthead(report: TrustReport, { logo, provider }: Branding, now: number): Content {
  const mark = (image: string | undefined, side: number): Column[] =>
    image ? [{ image, fit: [side, side], width: side }] : [];
  const width = CONTENT_WIDTH - (logo ? 66 : 0) - (provider ? 152 : 0) - (provider?.logo ? 48 : 0);
  const kind = report.isSample ? 'SECURITY REPORT · SAMPLE DATA' : 'SECURITY REPORT';
  const preparedBy: Column[] = provider
    ? [
        {
          width: 140,
          alignment: 'right',
          stack: [
            { text: 'Prepared by', fontSize: 8, color: MUTED },
            { text: provider.name, bold: true, fontSize: sizeFor(provider.name, 140, 9) },
          ],
        },
        ...mark(provider.logo, 36),
      ]
    : [];
  return [
    {
      columnGap: 12,
      columns: [
        ...mark(logo, 54),
        {
          width,
          stack: [
            { text: kind, fontSize: 8, bold: true, color: BRAND, characterSpacing: 0.8 },
            {
              text: report.companyName,
              style: 'title',
              fontSize: sizeFor(report.companyName, width, 22),
              margin: [0, 1, 0, 2],
            },
            { text: dayInWords(now), style: 'muted', fontSize: 9 },
          ],
        },
        ...preparedBy,
      ],
    },
    {
      canvas: [{ type: 'rect', x: 0, y: 0, w: CONTENT_WIDTH, h: 2, color: BRAND }],
      margin: [0, 10, 0, 12],
    },
  ];
}

function tiles(report: TrustReport): Content {
  const { grade, score, trend, fixed, notChecked } = report;
  const tile = (label: string, value: string, note: string, color: string = INK): TableCell => ({
    fillColor: PANEL,
    margin: [6, 6, 2, 5],
    stack: [
      { text: label, style: 'columnHeading' },
      { text: value, fontSize: 24, bold: true, color, lineHeight: 1 },
      { text: note, fontSize: 8, color: MUTED },
    ],
  });
  const start = trend.find((day) => day.score !== null);
  const change = (score ?? 0) - (start?.score ?? 0);
  const movement =
    start && change !== 0
      ? `, ${change > 0 ? 'up' : 'down'} ${Math.abs(change)} in ${trend.length} days`
      : '';
  const rules = rulesOfReport(report).length;
  const gradeNote = grade.atBest ? 'At best: not all was read' : 'On a scale of A+ to C';
  const row = [
    grade.letter
      ? tile('Grade', grade.label, gradeNote, grade.atBest ? INK : GRADE_COLORS[grade.letter])
      : tile('Grade', '–', grade.label),
    tile('Score', String(score ?? '–'), `of 100${movement}`),
    tile('Fixed', figure(fixed.reduce((sum, { count }) => sum + count, 0)), 'findings in 30 days'),
    tile('Fully checked', figure(rules - notChecked.length), `of ${figure(rules)} rules`),
  ];
  return {
    table: { widths: row.map(() => '*'), body: [row] },
    layout: 'tiles',
    marginBottom: 4,
  };
}

function categories({ categoriesWithCount }: TrustReport): Content {
  if (categoriesWithCount.length === 0) return [];
  const barWidth = 210;
  return [
    { text: 'By area', style: 'subheading' },
    categoriesWithCount.map(({ name, compliant, nonCompliant, total }): Content => {
      const bar = (from: number, count: number, color: string): CanvasElement[] => {
        const [x = 0, w = 0] = [from, count].map((each) => (each / total) * barWidth);
        return count > 0 ? [{ type: 'rect', x, y: 3, w, h: 6, color }] : [];
      };
      const canvas = [
        ...bar(0, total, HAIRLINE),
        ...bar(0, compliant, GREEN),
        ...bar(compliant, nonCompliant, RED),
      ];
      const words = `${compliant} compliant and ${nonCompliant} non-compliant, of ${total}`;
      return {
        columns: [
          { text: name, width: 76 },
          { stack: [{ canvas }], width: barWidth },
          { text: words, color: MUTED, alignment: 'right' },
        ],
        fontSize: 9,
        marginBottom: 2,
      };
    }),
  ];
}
