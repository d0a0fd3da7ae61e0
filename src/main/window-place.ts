import { z } from 'zod';
import { openJsonFile, type JsonFile } from './json-file.ts';

export const SMALLEST = { width: 390, height: 480 };
const USUAL = { width: 1360, height: 860 };

const area = z.object({
  x: z.int32(),
  y: z.int32(),
  width: z.int32().positive(),
  height: z.int32().positive(),
});
const stored = z.object({
  /** As it is when not maximised. */
  bounds: area.nullable().catch(null),
  isMaximized: z.boolean().catch(false),
});

type Area = z.infer<typeof area>;
export type PlaceFile = JsonFile<z.infer<typeof stored>>;

export function openPlace(dataDir: string): Promise<PlaceFile> {
  return openJsonFile(dataDir, 'window.json', stored);
}

/** Wholly on the screen that holds most of it, or else in the middle of the primary one. */
export function fitOnScreen(saved: Area | null, primary: Area, screens: readonly Area[]): Area {
  const home =
    saved &&
    screens
      .filter((screen) => overlap(saved, screen) > 0)
      .toSorted((a, b) => overlap(saved, b) - overlap(saved, a))[0];
  const screen = home ?? primary;
  const width = clamp((saved ?? USUAL).width, SMALLEST.width, screen.width);
  const height = clamp((saved ?? USUAL).height, SMALLEST.height, screen.height);
  const spare = { x: screen.width - width, y: screen.height - height };
  const along = (axis: 'x' | 'y'): number =>
    saved && home
      ? clamp(saved[axis], screen[axis], screen[axis] + spare[axis])
      : screen[axis] + Math.floor(spare[axis] / 2);
  return { x: along('x'), y: along('y'), width, height };
}

function overlap(a: Area, b: Area): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
