import { Readable } from 'node:stream';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { partOf } from '../../shared/byte-range.ts';
import type { download } from '../../shared/contract/fields.ts';
import { UPLOAD_TYPE, type Route } from '../../shared/contract/route.ts';
import { AppError } from '../app-error.ts';
import { describeError } from './errors.ts';
import type { StreamedFile } from './handle.ts';

export function fileBody(route: Route, output: unknown, reply: FastifyReply): Buffer | Readable {
  const { fileName, contentType, content } = output as z.output<typeof download> | StreamedFile;
  const safeName = fileName.replace(/[^\w.-]/g, '_');
  reply.type(contentType).header('content-disposition', `attachment; filename="${safeName}"`);
  if (!(content instanceof Uint8Array)) return Readable.from(content, { objectMode: false });
  const part = route.isMedia && partOf(content, reply.request.headers.range);
  if (route.isMedia) reply.header('accept-ranges', 'bytes');
  if (part) reply.status(206).header('content-range', part.contentRange);
  return Buffer.from(part ? part.content : content);
}

export function eventsBody(route: Route, output: unknown, reply: FastifyReply): Readable {
  const event = (route.output as z.ZodArray<z.ZodType>).element;
  async function* lines(): AsyncGenerator<string> {
    try {
      for await (const item of output as AsyncIterable<unknown>) {
        yield `${JSON.stringify(event.parse(item))}\n`;
      }
    } catch (error) {
      yield `${JSON.stringify({ error: describeError(error as FastifyError, reply.request) })}\n`;
    }
  }
  // nginx would hold the lines back until the end.
  reply.type('application/x-ndjson').header('x-accel-buffering', 'no');
  return Readable.from(lines(), { objectMode: false });
}

/** Refuses at once if the size is declared, and else as soon as the limit is passed. */
export function uploadedBody(
  { mostMegabytes = 0 }: Route,
  request: FastifyRequest,
): AsyncIterable<Uint8Array> {
  if (request.headers['content-type'] !== UPLOAD_TYPE) {
    throw new AppError('INVALID_INPUT', `Send the file as the body, typed ${UPLOAD_TYPE}.`);
  }
  function requireWithinLimit(bytes: number): void {
    if (bytes <= mostMegabytes * 2 ** 20) return;
    throw new AppError(
      'TOO_LARGE',
      `The file may hold at most ${mostMegabytes.toLocaleString('en')} MB.`,
    );
  }
  requireWithinLimit(Number(request.headers['content-length'] ?? 0));
  return (async function* counted(): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    // The connection must outlive a reader that stops early, to carry the refusal.
    for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
      bytes += (chunk as Uint8Array).length;
      requireWithinLimit(bytes);
      yield chunk as Uint8Array;
    }
  })();
}
