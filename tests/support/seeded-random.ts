import { hash } from 'node:crypto';

/** Whole numbers below `limit`, the same for one seed. */
export function seededRandom(seed: string) {
  let drawn = 0;
  return (limit: number) => hash('sha256', `${seed} ${drawn++}`, 'buffer').readUInt32BE() % limit;
}
