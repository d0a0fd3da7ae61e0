import { z } from 'zod';
import { quietHours } from './domain/quiet-hours.ts';
import { serverAddress } from './domain/server-address.ts';
import { updateFeed, type UpdateStatus } from './updates.ts';

export const SECRET_STORES = ['keychain', 'encrypted-file', 'file'] as const;

/** The choices that belong to this computer rather than to an account. */
const preferences = z.strictObject({
  showsNotifications: z.boolean(),
  quietHours: quietHours.nullable(),
});

export type Preferences = z.infer<typeof preferences>;

export interface TeamStatus {
  origin: string;
  isOffline: boolean;
  /** When the copy was last known to be whole and current. */
  syncedAt: number | null;
  /** Parts, while some are being fetched. */
  progress: { done: number; total: number } | null;
  bytes: number;
  /** Why the last sync left something out. */
  problem: string | null;
}

export interface CoreStatus {
  secretStore: (typeof SECRET_STORES)[number];
  preferences: Preferences;
  /** Null while the app uses the data on this computer. */
  team: TeamStatus | null;
  unread: number;
}

/** The last time that the embedded server died. */
export interface ServerCrash {
  at: number;
  isBack: boolean;
}

export interface DesktopStatus extends CoreStatus {
  update: UpdateStatus;
  serverCrash: ServerCrash | null;
}

export type MenuChoice = 'settings' | 'companies' | 'switch-company';

/** A screen to show. Without a company it opens in the one on screen. */
export interface Destination {
  companyId?: string;
  path: string;
}

const nothing = z.strictObject({});

/** What the renderer may ask of the main process itself. Main parses each input. */
export const DESKTOP_COMMANDS = {
  getStatus: { input: nothing, output: z.custom<DesktopStatus>() },
  setPreferences: { input: preferences.partial(), output: z.void() },
  /** Tests a team server and changes to it, or with null goes back to this computer's data. */
  chooseServer: {
    input: z.strictObject({ address: serverAddress.nullable(), allowsUnencrypted: z.boolean() }),
    output: z.void(),
  },
  /** Tries the team server at once, and syncs if it answers. */
  catchUp: { input: nothing, output: z.void() },
  /** Where main wants the window to go. It is given once. */
  takeDestination: { input: nothing, output: z.custom<Destination | null>() },
  openSignIn: {
    input: z.strictObject({ url: z.string().max(16_384), inBrowser: z.boolean() }),
    output: z.enum(['closed', 'opened-in-browser']),
  },
  closeSignIn: { input: nothing, output: z.void() },
  /** Null where this copy cannot. */
  startsAtLogin: { input: nothing, output: z.boolean().nullable() },
  setStartAtLogin: { input: z.strictObject({ isOn: z.boolean() }), output: z.void() },
  openLogs: { input: nothing, output: z.void() },
  checkForUpdates: { input: nothing, output: z.void() },
  /** Main asks the user to confirm it. Null goes back to the installer's own feed. */
  setUpdateFeed: { input: z.strictObject({ url: updateFeed.nullable() }), output: z.void() },
  restartToUpdate: { input: nothing, output: z.void() },
} satisfies Record<string, { input: z.ZodType; output: z.ZodType }>;

export type CommandName = keyof typeof DESKTOP_COMMANDS;
export type CommandInput<Name extends CommandName> = z.output<
  (typeof DESKTOP_COMMANDS)[Name]['input']
>;
export type CommandOutput<Name extends CommandName> = z.output<
  (typeof DESKTOP_COMMANDS)[Name]['output']
>;

/** A window that is closed or loading misses these, so the first two have a command to ask with. */
export type DesktopEvent =
  | { type: 'status'; status: DesktopStatus }
  | { type: 'destination' }
  | { type: 'stream'; callId: string; event: unknown }
  | { type: 'menu'; choice: MenuChoice };
