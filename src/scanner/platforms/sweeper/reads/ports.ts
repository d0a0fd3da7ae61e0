import { randomInt } from 'node:crypto';
import { ReadError } from '../../../engine/read.ts';
import type { SiteFacts } from '../facts.ts';
import { portOf } from '../net/http.ts';
import type { Site } from '../net/site.ts';
import { SERVICES } from '../services.ts';

const AT_ONCE = 12;
const HIGH_PORTS = [61_000, 65_535] as const;

function webPortsOf({ https, http }: Site): number[] {
  return [
    https && !(https instanceof ReadError) ? portOf(https.url) : [],
    http && !(http instanceof ReadError) ? portOf(http.hops[0].url) : [],
  ].flat();
}

export async function readPorts(site: Site): Promise<SiteFacts['ports']> {
  const { wire, connection } = site;
  const asked = new Set(connection.ports ?? Object.keys(SERVICES).map(Number));
  const web = webPortsOf(site);
  const tried = [...asked].filter((port) => port in SERVICES || !web.includes(port));
  const open = new Set(web);
  const waiting = tried.values();
  const work = async (): Promise<void> => {
    for (const port of waiting) if (await wire.accepts(port)) open.add(port);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const isSuspect = tried.some((port) => port in SERVICES && open.has(port));
  if (isSuspect && (await wire.accepts(randomInt(...HIGH_PORTS)))) {
    throw new ReadError({
      cause: 'unexpected',
      permission: 'TCP connect',
      message: 'A random port accepts connections too, as on a CDN or behind a proxy.',
      cure: 'Scan the server behind the CDN by its own name, or scan from another network.',
    });
  }
  const ascending = (a: number, b: number): number => a - b;
  return { tried: tried.sort(ascending), open: [...open].sort(ascending) };
}
