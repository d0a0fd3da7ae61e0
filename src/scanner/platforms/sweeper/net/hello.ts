import { randomBytes } from 'node:crypto';
import { addAbortSignal } from 'node:stream';
import { isIP } from 'node:net';
import type { Wire } from './wire.ts';

export const TLS_1_0 = 0x0301;
export const TLS_1_1 = 0x0302;
export const TLS_1_2 = 0x0303;

const RECORD = { alert: 21, handshake: 22 };
const MESSAGE = { clientHello: 1, serverHello: 2, serverHelloDone: 14 };
const FATAL = 2;
const MOST_BYTES = 128 * 1024;
/** x25519, P-256, P-384 and P-521. */
const GROUPS = [29, 23, 24, 25];
const SIGNATURES = [0x403, 0x503, 0x603, 0x804, 0x805, 0x806, 0x401, 0x501, 0x601, 0x201, 0x203];

interface Offer {
  version: number;
  suites: readonly number[];
}

interface Choice {
  version: number;
  suite: number;
}

function words(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));
}

/** The parts, after their length in `width` bytes. */
function sized(width: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const length = Buffer.alloc(width);
  length.writeUIntBE(body.length, 0, width);
  return Buffer.concat([length, body]);
}

function extension(type: number, body: Buffer): Buffer {
  return Buffer.concat([words(type), sized(2, body)]);
}

function clientHello(host: string, { version, suites }: Offer): Buffer {
  const none = Buffer.of(0);
  const extensions = [
    isIP(host) ? [] : extension(0, sized(2, none, sized(2, Buffer.from(host)))),
    extension(10, sized(2, words(...GROUPS))),
    extension(11, sized(1, none)),
    version < TLS_1_2 ? [] : extension(13, sized(2, words(...SIGNATURES))),
    extension(0xff01, none),
  ].flat();
  const body = [words(version), randomBytes(32), none, sized(2, words(...suites)), sized(1, none)];
  const message = [Buffer.of(MESSAGE.clientHello), sized(3, ...body, sized(2, ...extensions))];
  return Buffer.concat([Buffer.of(RECORD.handshake), words(TLS_1_0), sized(2, ...message)]);
}

/** Splits off the whole frames: records and handshake messages both end their head with a length. */
function framesOf(bytes: Buffer, headLength: number, width: number): [number, Buffer][] {
  const frames: [number, Buffer][] = [];
  for (let at = 0; at + headLength <= bytes.length;) {
    const end = at + headLength + bytes.readUIntBE(at + headLength - width, width);
    if (end > bytes.length) break;
    frames.push([bytes.readUInt8(at), bytes.subarray(at + headLength, end)]);
    at = end;
  }
  return frames;
}

/** Null is a refusal; undefined, that the server has more to say. */
export function answerIn(bytes: Buffer): Choice | null | undefined {
  if (!Object.values(RECORD).includes(bytes.readUInt8(0)) || bytes.length > MOST_BYTES) {
    throw new Error('the answer is not a TLS handshake');
  }
  const records = framesOf(bytes, 5, 2);
  if (records.some(([type, body]) => type === RECORD.alert && body[0] === FATAL)) return null;
  const handshake = records.flatMap(([type, body]) => (type === RECORD.handshake ? [body] : []));
  const messages = new Map(framesOf(Buffer.concat(handshake), 4, 3));
  const hello = messages.get(MESSAGE.serverHello);
  if (!hello || !messages.has(MESSAGE.serverHelloDone)) return undefined;
  // The version, 32 random bytes, the session's id after its length, then the suite.
  return { version: hello.readUInt16BE(0), suite: hello.readUInt16BE(35 + hello.readUInt8(34)) };
}

/**
 * Begins a handshake, and hangs up once the server has chosen or refused. It is written by hand
 * because the TLS libraries of Node and Electron can no longer offer what must be asked about.
 */
export async function offer(wire: Wire, port: number, offered: Offer): Promise<Choice | null> {
  const what = `A TLS handshake on port ${port}`;
  const choice = await wire.exchange<Choice | null | 'hung up'>(
    what,
    port,
    async (socket, deadline) => {
      addAbortSignal(deadline, socket).write(clientHello(wire.host, offered));
      let bytes = Buffer.alloc(0);
      try {
        for await (const chunk of socket as AsyncIterable<Buffer>) {
          bytes = Buffer.concat([bytes, chunk]);
          const answer = answerIn(bytes);
          if (answer !== undefined) return answer;
        }
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') throw error;
      }
      if (bytes[0] !== RECORD.handshake) return 'hung up';
      throw new Error('the server broke off');
    },
  );
  if (choice !== 'hung up') return choice;
  // Windows refuses by hanging up, with no alert. So does a firewall that has shut us out
  // altogether, but then a usual handshake fails too.
  await wire.exchange(what, port, (socket, deadline) => wire.secure(socket, deadline));
  return null;
}
