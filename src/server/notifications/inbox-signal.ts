import { EventEmitter } from 'node:events';

/** Lets a long poll wait in memory instead of asking the database. Each `on` returns its `off`. */
export interface InboxSignal {
  announce: (userIds: readonly string[]) => void;
  /** Wakes every poll. */
  announceToAll: () => void;
  on: (userId: string, listener: () => void) => () => void;
  onAny: (listener: () => void) => () => void;
}

const ANYONE = Symbol('anyone');

export function createInboxSignal(): InboxSignal {
  const emitter = new EventEmitter().setMaxListeners(0);
  const on = (name: string | symbol, listener: () => void): (() => void) => {
    emitter.on(name, listener);
    return () => emitter.off(name, listener);
  };
  return {
    announce(userIds) {
      for (const name of [...userIds, ANYONE]) emitter.emit(name);
    },
    announceToAll() {
      for (const name of emitter.eventNames()) emitter.emit(name);
    },
    on,
    onAny: (listener) => on(ANYONE, listener),
  };
}
