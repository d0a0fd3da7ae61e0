import { PLATFORM_NAMES } from '../domain/platform.ts';
import { PRIORITY_LABELS } from '../domain/priority.ts';
import { dayOf } from '../domain/time.ts';
import { STYLE } from './html-style.ts';
import { markup, type Markup } from './markup.ts';
import type { ExportAccount, ExportFinding, ExportGroup, ExportReport } from './model.ts';
import { gapInWords, guideLink, totalsOf } from './parts.ts';

const PRIORITY_TONES = { 1: 'danger', 2: 'warning', 3: 'success' };
const EXPOSURE_WORDS = { none: '', privileged: 'Privileged', public: 'Public' };

const COUNT_LABELS = [
  ['failing', 'Failing'],
  ['unknown', 'Not checked'],
  ['exempted', 'Exempted'],
  ['passing', 'Passing'],
] as const;

/** A group goes under the first of these that it has any of. */
const SECTIONS = [
  ['failing', 'To fix'],
  ['unknown', 'Could not be checked'],
  ['exempted', 'Exempted'],
] as const;

/** One page with no script, that loads nothing. Passes are counted rather than listed. */
export async function* writeHtml(report: ExportReport): AsyncGenerator<string> {
  yield top(report).source;
  const bySection = Map.groupBy(report.groups, ({ counts }) =>
    SECTIONS.find(([field]) => counts[field] > 0),
  );
  for (const section of SECTIONS) {
    const groups = bySection.get(section) ?? [];
    if (groups.length > 0) yield markup`<h2>${section[1]}</h2>\n`.source;
    for (const group of groups) {
      yield markup`<section class="card">${about(group)}
<table class="results">${head('Asset', 'Result', 'Evidence')}<tbody>\n`.source;
      for await (const batch of group.findings('all but passes')) {
        yield markup`${batch.map(findingRow)}`.source;
      }
      yield '</tbody></table></section>\n';
    }
  }
  const passed = (bySection.get(undefined) ?? [])
    .filter(({ counts }) => counts.passing > 0)
    .map(({ rule, account, counts }) =>
      row(rule.title, accountName(account), `${number(counts.passing)} passing`),
    );
  const off = report.switchedOff.map(({ title, reason }) => row(title, reason));
  yield markup`${list('Switched off, and not graded', head('Rule', 'Reason'), off)}
${list('Passing', head('Rule', 'Account', 'Assets'), passed)}
</main></body></html>\n`.source;
}

function top(report: ExportReport): Markup {
  const { subject, grade, score } = report;
  const totals = totalsOf(report);
  const tiles = [
    ['Grade', grade.label],
    ['Score', score === null ? 'None' : `${score} / 100`],
    ...COUNT_LABELS.map(([field, label]) => [label, number(totals[field])]),
  ];
  const accounts = report.accounts.map((account) =>
    row(
      accountName(account),
      account.scannedAt === null ? 'Never' : minute(account.scannedAt),
      account.gap ? markup`${tag('warning', 'Not read')} ${gapInWords(account.gap)}` : 'Read',
    ),
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${subject}: security findings, ${dayOf(report.madeAt)}</title>
<style>${STYLE}</style></head>
<body><main>
<div class="heading"><h1>${subject}: security findings</h1>${report.isSample && tag('warning', 'Sample data')}</div>
<p class="muted">${report.scope} · ${minute(report.madeAt)} · Parapet ${report.version}</p>
<dl class="tiles">${tiles.map(([label, value]) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
<p class="muted">The grade and the score cover only what is on this page. What could not be checked is never counted as a pass${grade.atBest && ', and here it may hide a failure that would lower the grade'}.</p>
${list('Accounts', head('Account', 'Last scanned', 'State'), accounts)}\n`;
}

function about({ rule, account, counts }: ExportGroup): Markup {
  const isOpen = counts.failing > 0;
  const link = guideLink(rule.link);
  const tally = COUNT_LABELS.filter(([field]) => counts[field] > 0)
    .map(([field, label]) => `${number(counts[field])} ${label.toLowerCase()}`)
    .join(', ');
  const fix = markup`<p>${rule.why}</p>
<ol>${rule.steps.map((step) => markup`<li>${step}</li>`)}</ol>
${link && markup`<p><a href="${link}" rel="noreferrer">More about this fix</a></p>`}`;
  return markup`<div class="about"><div class="heading"><h3>${rule.title}</h3>${tag(isOpen ? PRIORITY_TONES[rule.priority] : '', PRIORITY_LABELS[rule.priority])}</div>
<p class="muted">${[accountName(account), tally, rule.code, ...rule.benchmarks].join(' · ')}</p>
${isOpen && fix}</div>`;
}

function findingRow(finding: ExportFinding): Markup {
  const { name, resource, gap, exemption } = finding;
  const isFailing = finding.verdict === 'fail';
  const where = [
    resource !== name && resource,
    finding.region,
    EXPOSURE_WORDS[finding.exposure ?? 'none'],
  ];
  const unlessExempted = isFailing ? tag('danger', 'Failing') : tag('warning', 'Not checked');
  const ends = exemption?.expiresAt ? `, until ${dayOf(exemption.expiresAt)}` : '';
  const evidence = markup`${finding.evidence}${gap && markup`<p><b>Not checked again:</b> ${gapInWords(gap)}</p>`}${exemption && markup`<p><b>Exempted by ${exemption.by}${ends}:</b> ${exemption.reason}</p>`}`;
  return row(
    markup`${name}<small>${where.filter(Boolean).join(' · ')}</small>`,
    exemption ? tag('', 'Exempted') : unlessExempted,
    gap && !isFailing ? gapInWords(gap) : evidence,
  );
}

function list(title: string, header: Markup, rows: readonly Markup[]): Markup | false {
  return (
    rows.length > 0 &&
    markup`<h2>${title}</h2><div class="card"><table>${header}<tbody>${rows}</tbody></table></div>`
  );
}

function head(...titles: string[]): Markup {
  return markup`<thead><tr>${titles.map((title) => markup`<th scope="col">${title}</th>`)}</tr></thead>`;
}

function row(...cells: (Markup | string)[]): Markup {
  return markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
}

function tag(tone: string, label: string): Markup {
  return markup`<span class="tag ${tone}">${label}</span>`;
}

function accountName({ platform, id, name }: ExportAccount): string {
  return `${PLATFORM_NAMES[platform]} · ${name === id ? id : `${name} (${id})`}`;
}

function minute(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function number(count: number): string {
  return count.toLocaleString('en');
}
