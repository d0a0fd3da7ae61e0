import type { Outcome } from '../shared/contract/errors.ts';
import {
  DESKTOP_COMMANDS,
  type CommandInput,
  type CommandName,
  type CommandOutput,
} from '../shared/desktop-commands.ts';
import { errorMessage } from '../shared/error-message.ts';
import { Refusal, refusal } from '../shared/refusal.ts';

export type CommandHandlers = {
  [Name in CommandName]: (
    input: CommandInput<Name>,
  ) => CommandOutput<Name> | Promise<CommandOutput<Name>>;
};

/** Neither the name nor the input is trusted. A handler says no by throwing a `Refusal`. */
export async function runCommand(
  handlers: CommandHandlers,
  name: unknown,
  input: unknown,
): Promise<Outcome<unknown>> {
  if (!isCommandName(name)) return refusal('NOT_FOUND', 'The desktop app has no such command.');
  const parsed = DESKTOP_COMMANDS[name].input.safeParse(input);
  if (!parsed.success) {
    return refusal('INVALID_INPUT', parsed.error.issues[0]?.message ?? 'The input is not valid.');
  }
  try {
    return { ok: true, value: await handlers[name](parsed.data as never) };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.reason };
    console.error(`The command ${name} failed:`, error);
    return refusal('INTERNAL', errorMessage(error));
  }
}

function isCommandName(name: unknown): name is CommandName {
  return typeof name === 'string' && Object.hasOwn(DESKTOP_COMMANDS, name);
}
