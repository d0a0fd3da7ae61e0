import type { Outcome } from './contract/errors.ts';
import type { DesktopEvent } from './desktop-commands.ts';

export interface BridgeCall {
  /** Chosen by the renderer, to cancel by: an AbortSignal cannot cross IPC. */
  id: string;
  /** The `routeKey` of a route in the contract. */
  route: string;
  input: Record<string, unknown>;
  companyId?: string;
}

/** All that the desktop's renderer can reach, as `window.parapet`. A browser has none. */
export interface Bridge {
  call: (call: BridgeCall) => Promise<Outcome<unknown>>;
  cancel: (id: string) => void;
  /** The next part of a call's upload, or null at its end. False once the call wants no more. */
  upload: (id: string, bytes: Uint8Array | null) => Promise<boolean>;
  /** Runs one of `DESKTOP_COMMANDS`, which main answers itself. */
  command: (name: string, input: unknown) => Promise<Outcome<unknown>>;
  /** Returns the function that ends the subscription. */
  subscribe: (listener: (event: DesktopEvent) => void) => () => void;
}

export const CALL_CHANNEL = 'parapet:call';
export const CANCEL_CHANNEL = 'parapet:cancel';
export const UPLOAD_CHANNEL = 'parapet:upload';
export const COMMAND_CHANNEL = 'parapet:command';
export const EVENT_CHANNEL = 'parapet:event';
