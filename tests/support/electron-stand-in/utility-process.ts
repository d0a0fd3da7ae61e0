// The inside of `utilityProcess.fork`: Node with a `parentPort`, and without Electron's modules.
import { EventEmitter } from 'node:events';
import { registerHooks } from 'node:module';
import { Server } from 'node:net';
import { pathToFileURL } from 'node:url';

registerHooks({
  resolve(specifier, context, next) {
    if (specifier === 'electron') throw new Error('A utility process has no `app` to import.');
    return next(specifier, context);
  },
});

// Not Electron's rule but ours: the API is reached by messages alone. The only port is one on
// loopback for each sign-in that was asked for, to catch its redirect.
let signInsAsked = 0;
const listen = Reflect.get(Server.prototype, 'listen');
Server.prototype.listen = function (this: Server, ...where: any[]) {
  if (signInsAsked-- > 0 && where[1] === '127.0.0.1') return Reflect.apply(listen, this, where);
  throw new Error('The embedded server must not open a port.');
};
process.on('message', ({ path }: any) => void (signInsAsked += Number(/\/authUrl\b/.test(path))));

const port = new EventEmitter();
const listening = new Promise((resolve) => port.once('newListener', resolve));
process.on('message', (data) => void listening.then(() => port.emit('message', { data })));
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
Object.assign(process, {
  parentPort: Object.assign(port, { postMessage: (message: any) => process.send!(message) }),
});

await import(pathToFileURL(process.argv[2]!).href);
