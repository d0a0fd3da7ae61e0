import { net, powerMonitor } from 'electron';

const LOOK_EVERY_MS = 2_000;

/** After sleep, and when the network returns, for which main has no event. */
export function onWake(listener: () => void): void {
  powerMonitor.on('resume', listener);
  let wasOnline = net.isOnline();
  setInterval(() => {
    const isOnline = net.isOnline();
    if (isOnline && !wasOnline) listener();
    wasOnline = isOnline;
  }, LOOK_EVERY_MS);
}
