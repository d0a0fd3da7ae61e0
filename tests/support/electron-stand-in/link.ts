import { EventEmitter } from 'node:events';

type Handlers = Record<string, (...args: any[]) => unknown>;

interface Channel {
  send?: (message: any, callback: (error: Error | null) => void) => boolean;
  on: (event: 'message', listener: (message: any) => void) => unknown;
}

/** Calls between the test, which owns Chromium, and the process that runs the app's main. */
export function link(channel: Channel, handlers: Handlers) {
  const replies = new EventEmitter();
  let lastId = 0;
  // The other side may have exited, after which nobody waits for an answer.
  const send = (message: unknown) => channel.send!(message, () => undefined);

  channel.on('message', ({ id, name, args, ...reply }) => {
    if (name === undefined) return void replies.emit(String(id), reply);
    Promise.try(handlers[name]!, ...args).then(
      (value) => send({ id, value }),
      (error) => send({ id, error: String(error) }),
    );
  });

  return (name: string, ...args: unknown[]) =>
    new Promise<any>((resolve, reject) => {
      const id = ++lastId;
      replies.once(String(id), ({ value, error }) =>
        error === undefined ? resolve(value) : reject(new Error(error)),
      );
      send({ id, name, args });
    });
}
