import type { CommandInput, CommandName, CommandOutput } from '../../shared/desktop-commands.ts';
import { CallError } from './call.ts';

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
