import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { connect, isIPv6 } from 'node:net';
import packet, { type DecodedPacket, type Packet, type RecordType } from 'dns-packet';
import { unlessAborted } from '../../../engine/abort.ts';
import { canonical } from './dns.ts';
import type { Server } from './servers.ts';

type Accept = (message: Buffer) => DecodedPacket | undefined;

/** The size that passes every network without being split. */
const UDP_BYTES = 1232;
const LENGTH_BYTES = 2;

async function overUdp(
  { host, port }: Server,
  query: Packet,
  accept: Accept,
  signal: AbortSignal,
): Promise<DecodedPacket> {
  const { promise, resolve, reject } = Promise.withResolvers<DecodedPacket>();
  const question = packet.encode(query);
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
  socket.on('error', reject);
  socket.on('message', (message) => {
    const reply = accept(message);
    if (reply) resolve(reply);
  });
  // A connected socket hears only from this server.
  socket.on('connect', () => socket.send(question, (error) => error && reject(error)));
  socket.connect(port, host);
  try {
    return await unlessAborted(promise, signal);
  } finally {
    socket.close();
  }
}

async function overTcp(
  server: Server,
  query: Packet,
  accept: Accept,
  signal: AbortSignal,
): Promise<DecodedPacket> {
  const socket = connect({ ...server, signal });
  socket.write(packet.streamEncode(query));
  let received = Buffer.alloc(0);
  for await (const chunk of socket) {
    received = Buffer.concat([received, chunk as Buffer]);
    if (received.length < LENGTH_BYTES) continue;
    if (received.length < LENGTH_BYTES + received.readUInt16BE()) continue;
    const reply = accept(received.subarray(LENGTH_BYTES));
    if (reply && !reply.flag_tc) return reply;
    break;
  }
  throw new Error('the answer was cut short');
}

function decode(message: Buffer): DecodedPacket | undefined {
  try {
    return packet.decode(message);
  } catch {
    // A truncated message may end in the middle of a record, but its question still counts.
    const isTruncated = message.length > 12 && message.readUInt16BE(2) & packet.TRUNCATED_RESPONSE;
    const hasRecords = message.subarray(6, 12).some(Boolean);
    return isTruncated && hasRecords ? decode(Buffer.from(message).fill(0, 6, 12)) : undefined;
  }
}

/** Asks one server one question, again over TCP if the answer did not fit. */
export async function exchange(
  server: Server,
  name: string,
  type: RecordType,
  signal: AbortSignal,
): Promise<DecodedPacket> {
  const id = randomInt(2 ** 16);
  const query: Packet = {
    type: 'query',
    id,
    flags: packet.RECURSION_DESIRED,
    questions: [{ name, type }],
    additionals: [{ type: 'OPT', name: '.', udpPayloadSize: UDP_BYTES } as packet.OptAnswer],
  };
  const accept: Accept = (message) => {
    const reply = decode(message);
    const question = reply?.questions?.[0];
    const isOurs = question?.type === type && canonical(question.name) === canonical(name);
    return reply?.type === 'response' && reply.id === id && isOurs ? reply : undefined;
  };
  const reply = await overUdp(server, query, accept, signal);
  return reply.flag_tc ? overTcp(server, query, accept, signal) : reply;
}
