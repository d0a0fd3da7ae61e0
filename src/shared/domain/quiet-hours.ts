import { z } from 'zod';

const timeOfDay = z.iso.time({ precision: -1, error: 'Enter a time such as 22:00.' });

export const quietHours = z
  .strictObject({ from: timeOfDay, to: timeOfDay })
  .refine(({ from, to }) => from !== to, {
    path: ['to'],
    error: 'Quiet hours must end at another time than they start.',
  });

export type QuietHours = z.infer<typeof quietHours>;

/** By this computer's clock. They may run over midnight. */
export function isQuiet({ from, to }: QuietHours, now: Date): boolean {
  const time = now.toTimeString().slice(0, 5);
  return from < to ? from <= time && time < to : from <= time || time < to;
}
