import type { Markup } from './markup.ts';

/** The page stands alone, so the app's colours are written out. Paper is always light. */
export const STYLE: Markup = {
  source: `
:root { color-scheme: light; --page: #f5f5f5; --card: #fff; --text: #242424; --muted: #616161;
  --line: #e0e0e0; --link: #2556bd; --danger: #bc2f32; --danger-back: #fdf6f6; --warning: #835b00;
  --warning-back: #fefbf4; --success: #0e700e; --success-back: #f1faf1 }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #141414; --card: #242424; --text: #fff; --muted: #adadad;
    --line: #3d3d3d; --link: #88a8f1; --danger: #f1a9ab; --danger-back: #3f1011; --warning: #f9e2ae;
    --warning-back: #463100; --success: #9fd89f; --success-back: #052505 }
}
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1080px; padding: 24px 16px; background: var(--page);
  color: var(--text); font: 14px/1.45 "Segoe UI", system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 26px; line-height: 1.25 }
h2 { margin: 28px 0 10px; font-size: 18px }
h3 { margin: 0; font-size: 15px }
p, ol { margin: 6px 0 }
a { color: var(--link) }
.muted, th, dt { color: var(--muted) }
.card, .tiles div { padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card) }
.card { margin-bottom: 10px }
.tiles { display: grid; grid-template-columns: repeat(6, 1fr); gap: 10px; margin: 18px 0 10px }
dd { margin: 0; font-size: 22px; font-weight: 600 }
.heading { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: baseline }
.tag { display: inline-block; padding: 0 6px; border: 1px solid; border-radius: 4px; color: var(--muted);
  font-size: 12px; font-weight: 600; white-space: nowrap }
.danger { color: var(--danger); background: var(--danger-back) }
.warning { color: var(--warning); background: var(--warning-back) }
.success { color: var(--success); background: var(--success-back) }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: 6px 12px 6px 0; text-align: left; vertical-align: top }
th { font-size: 12px; font-weight: 600 }
th:first-child { width: 36% }
.results th:nth-child(2) { width: 110px }
td { border-top: 1px solid var(--line); unicode-bidi: isolate }
small { display: block; color: var(--muted); font-size: 12px }
@media screen and (max-width: 720px) {
  .tiles { grid-template-columns: repeat(2, 1fr) }
  thead { display: none }
  table, tbody, tr, td { display: block }
  tr { padding: 8px 0 }
  tr + tr, .results tr { border-top: 1px solid var(--line) }
  td { padding: 1px 0; border: 0 }
}
@media print {
  @page { margin: 14mm }
  body { max-width: none; padding: 0; background: none; font-size: 11px }
  h3 { font-size: 13px }
  dd { font-size: 16px }
  .tiles div { padding: 8px 10px }
  section.card { padding: 10px 0; margin: 0; border-width: 1px 0 0; border-radius: 0 }
  tr, .about { break-inside: avoid }
  h2, .about, thead { break-after: avoid }
}
`,
};
