import { sortedSet } from '../../../engine/order.ts';
import { offer, TLS_1_0, TLS_1_1, TLS_1_2 } from '../net/hello.ts';
import type { Wire } from '../net/wire.ts';

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** By their numbers in IANA's TLS Cipher Suites registry. Each is under its worst fault. */
const WEAK_SUITES: Record<string, number[]> = {
  NULL: [0x01, 0x02, 0x3b, 0xc001, 0xc006, 0xc00b, 0xc010, 0xc015],
  export: [0x03, 0x06, 0x08, 0x0b, 0x0e, 0x11, 0x14, 0x17, 0x19, ...range(0x60, 0x65)],
  anonymous: [
    [0x18, 0x1a, 0x1b, 0x34, 0x3a, 0x46, 0x6c, 0x6d, 0x89, 0x9b, 0xa6, 0xa7, 0xbf, 0xc5],
    range(0xc016, 0xc019),
  ].flat(),
  RC4: [0x04, 0x05, 0x66, 0xc002, 0xc007, 0xc00c, 0xc011],
  DES: [0x09, 0x0c, 0x0f, 0x12, 0x15],
  '3DES': [0x0a, 0x0d, 0x10, 0x13, 0x16, 0xc003, 0xc008, 0xc00d, 0xc012],
};

/** The AES, Camellia and SEED suites that TLS 1.0 and 1.1 can use. */
const OLD_SUITES = [
  [0xc009, 0xc00a, 0xc013, 0xc014, 0xc004, 0xc005, 0xc00e, 0xc00f],
  [0x2f, 0x32, 0x33, 0x35, 0x38, 0x39, 0x41, 0x45, 0x84, 0x88, 0x96, 0x9a],
].flat();

const ALL_WEAK = Object.values(WEAK_SUITES).flat();
const OLD_VERSIONS: Record<number, string> = {
  0x0300: 'SSL 3.0',
  [TLS_1_0]: 'TLS 1.0',
  [TLS_1_1]: 'TLS 1.1',
};

export async function readOldProtocols(wire: Wire, port: number): Promise<string[]> {
  const suites = [...OLD_SUITES, ...ALL_WEAK];
  const choices = await Promise.all(
    [TLS_1_0, TLS_1_1].map((version) => offer(wire, port, { version, suites })),
  );
  return sortedSet(choices.flatMap((choice) => (choice && OLD_VERSIONS[choice.version]) ?? []));
}

/** The families that the server accepts. Each one found is left out of the next offer. */
export async function readWeakCiphers(wire: Wire, port: number): Promise<string[]> {
  const left = new Map(Object.entries(WEAK_SUITES));
  // Some servers keep a weak suite for the old versions alone.
  for (const version of [TLS_1_2, TLS_1_0]) {
    while (left.size > 0) {
      const choice = await offer(wire, port, { version, suites: [...left.values()].flat() });
      if (!choice) break;
      const [family] = [...left].find(([, suites]) => suites.includes(choice.suite)) ?? [];
      if (!family) throw new Error('the server chose a cipher suite that was not offered.');
      left.delete(family);
    }
  }
  return Object.keys(WEAK_SUITES).filter((family) => !left.has(family));
}
