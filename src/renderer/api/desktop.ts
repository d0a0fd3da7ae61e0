import { create } from 'zustand';
import type {
  CommandInput,
  CommandName,
  CommandOutput,
  DesktopEvent,
  DesktopStatus,
  Preferences,
} from '../../shared/desktop-commands.ts';
import { CallError } from './call.ts';
import { queryClient } from './query-client.ts';

export const isDesktop: boolean = window.parapet !== undefined;

/** Asks the desktop's main process for something that no server can do. */
export async function command<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
): Promise<CommandOutput<Name>> {
  if (!window.parapet) throw new Error('Only the desktop app can do this.');
  const outcome = await window.parapet.command(name, input);
  if (!outcome.ok) throw new CallError(outcome.error);
  return outcome.value as CommandOutput<Name>;
}

/** Returns the function that ends the subscription. */
export function onDesktopEvent(listener: (event: DesktopEvent) => void): () => void {
  return window.parapet?.subscribe(listener) ?? (() => undefined);
}

/** Null in a browser, and until main has answered. */
export const useDesktopStatus = create<DesktopStatus | null>(() => null);

/** Follows main's status for as long as the page lives. */
export function watchDesktop(): void {
  if (!isDesktop) return;
  onDesktopEvent((event) => event.type === 'status' && setStatus(event.status));
  void command('getStatus', {}).then(setStatus);
}

function setStatus(status: DesktopStatus): void {
  const last = useDesktopStatus.getState();
  const isOnlineAgain = last?.team?.isOffline && status.team?.isOffline === false;
  const isRestarted = last?.serverCrash?.isBack === false && status.serverCrash?.isBack;
  useDesktopStatus.setState(status, true);
  // What is on screen came from the offline copy, or was lost in the crash.
  if (isOnlineAgain || isRestarted) void queryClient.invalidateQueries();
}

export async function setPreferences(changes: Partial<Preferences>): Promise<void> {
  await command('setPreferences', changes);
  setStatus(await command('getStatus', {}));
}

/** Resolves when the popup closes, or at once if the system's browser was asked for. */
export function openSignIn({
  url,
  inBrowser = false,
}: {
  url: string;
  inBrowser?: boolean;
}): Promise<CommandOutput<'openSignIn'>> {
  return command('openSignIn', { url, inBrowser });
}

export function closeSignIn(): void {
  if (isDesktop) void command('closeSignIn', {});
}
