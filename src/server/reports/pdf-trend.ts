import type { CanvasElement, Content } from 'pdfmake/interfaces.js';
import type { TrustReport } from '../../shared/contract/trust.ts';
import { dayInWords } from '../date-words.ts';
import { BRAND, HAIRLINE, MUTED } from '../pdf/palette.ts';

const HEIGHT = 78;
const AXIS_WIDTH = 20;
const LABEL = { fontSize: 7, color: MUTED, lineHeight: 1 };

export function trendChart(trend: TrustReport['trend'], width: number): Content {
  const days = trend.flatMap(({ date, score }) => (score === null ? [] : { date, score }));
  const [first, last] = [days.at(0), days.at(-1)];
  if (!first || !last || first === last) {
    return { text: 'A trend shows from the second day of scans.', style: 'muted', fontSize: 9 };
  }
  const floor = Math.floor(Math.min(80, ...days.map(({ score }) => score)) / 20) * 20;
  const plotWidth = width - AXIS_WIDTH - 3;
  const span = Date.parse(last.date) - Date.parse(first.date);
  const yOf = (score: number): number => ((100 - score) / (100 - floor)) * HEIGHT;
  const pointOf = ({ date, score }: typeof first): { x: number; y: number } => ({
    x: ((Date.parse(date) - Date.parse(first.date)) / span) * plotWidth,
    y: yOf(score),
  });
  const points = days.map(pointOf);
  const ticks = [100, (100 + floor) / 2, floor];
  const base = [plotWidth, 0].map((x) => ({ x, y: HEIGHT }));
  const canvas: CanvasElement[] = [
    { type: 'polyline', points: [...points, ...base], closePath: true, color: '#e6edfc' },
    ...ticks.map(yOf).map((y): CanvasElement => ({
      type: 'line',
      x1: 0,
      x2: plotWidth,
      y1: y,
      y2: y,
      lineWidth: 0.5,
      lineColor: HAIRLINE,
    })),
    // pdfmake moves points in place, so no two shapes may share one.
    { type: 'polyline', points: days.map(pointOf), lineWidth: 1.6, lineColor: BRAND },
    { type: 'ellipse', ...pointOf(last), r1: 2.5, r2: 2.5, color: BRAND },
  ];
  const axis = ticks.map((tick) => ({
    text: String(tick),
    relativePosition: { x: 0, y: yOf(tick) - 4 },
    ...LABEL,
  }));
  return {
    margin: [0, 4, 0, 0],
    columnGap: 0,
    columns: [
      { width: AXIS_WIDTH, stack: axis },
      [
        { canvas },
        {
          columns: [dayInWords(first.date), { text: dayInWords(last.date), alignment: 'right' }],
          margin: [0, 3, 0, 0],
          ...LABEL,
        },
      ],
    ],
  };
}
