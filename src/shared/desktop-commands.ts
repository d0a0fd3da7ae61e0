import { z } from 'zod';

const nothing = z.strictObject({});

/** What the renderer may ask of the main process itself. Main parses each input. */
export const DESKTOP_COMMANDS = {
  openSignIn: {
    input: z.strictObject({ url: z.string().max(16_384), inBrowser: z.boolean() }),
    output: z.enum(['closed', 'opened-in-browser']),
  },
  closeSignIn: { input: nothing, output: z.void() },
} satisfies Record<string, { input: z.ZodType; output: z.ZodType }>;

export type CommandName = keyof typeof DESKTOP_COMMANDS;
export type CommandInput<Name extends CommandName> = z.output<
  (typeof DESKTOP_COMMANDS)[Name]['input']
>;
export type CommandOutput<Name extends CommandName> = z.output<
  (typeof DESKTOP_COMMANDS)[Name]['output']
>;

export type DesktopEvent = { type: 'refresh' };
