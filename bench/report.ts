import { table } from '../src/cli/output/table.ts';

export interface Row {
  work: string;
  measured: number;
  unit?: string;
  /** The most that it may be. A row without one is there to explain the others. */
  target?: number;
  /** The target depends on the machine, so missing it does not fail the run. */
  isGuide?: boolean;
}

/** `RUNS=1` is for tuning. */
export const RUNS = Number(process.env.RUNS ?? 3);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function isMissed({ measured, target }: Row): boolean {
  return target !== undefined && !(measured <= target);
}

export function report(rows: Row[]): string {
  const cells = rows.map((row) => {
    const amount = (value: number): string => `${Number(value.toFixed(2))} ${row.unit ?? ''}`;
    if (row.target === undefined) return [row.work, amount(row.measured), '', ''];
    const result = isMissed(row) ? 'MISSED' : 'met';
    return [
      row.work,
      amount(row.measured),
      amount(row.target),
      row.isGuide ? `${result} (a guide)` : result,
    ];
  });
  return table(['WORK', 'MEASURED', 'AT MOST', ''], cells);
}
