import { JSONParser, TokenType } from '@streamparser/json';
import { setImmediate as breathe } from 'node:timers/promises';
import { RESULT_LIMITS } from '../../shared/contract/imports.ts';
import { BadResult, WHAT_IS_READ } from './bad-result.ts';

const NEWLINE = 0x0a;
const SLICE_BYTES = 2 ** 16;
const MARK = Buffer.from('\uFEFF');
/** A SCuBA report ends with all of the tenant's settings, which are large and of no use here. */
const UNWANTED_KEY = 'Raw';

export type JsonObject = Record<string, unknown>;

/** The line on which an object of the record starts. */
export type LineOf = (object: object) => number | undefined;

/**
 * Hands over each object of a JSON array, of JSON Lines, or of several such files joined together,
 * holding only one at a time.
 */
export async function readRecords(
  chunks: AsyncIterable<Buffer>,
  onRecord: (record: JsonObject, lineOf: LineOf) => void,
): Promise<void> {
  const parser = new JSONParser({ separator: '' });
  const openedOn: number[] = [];
  let lines = new Map<object, number>();
  let line = 1;
  let closedFrom = 1;
  let heldBytes = 0;
  let heldValues = 0;
  /** 1 inside an array of records, and 0 where they stand alone. */
  let recordDepth = 0;
  let isUnwanted = false;
  let hasRecord = false;

  parser.onToken = ({ token }): void => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      if (openedOn.length === 0) recordDepth = Number(token === TokenType.LEFT_BRACKET);
      if (openedOn.push(line) > RESULT_LIMITS.depth) {
        throw new BadResult(`The JSON is nested more than ${RESULT_LIMITS.depth} deep.`);
      }
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) {
      closedFrom = openedOn.pop() ?? line;
    }
  };
  parser.onValue = ({ value, key, parent, stack }): void => {
    if (stack.length > recordDepth) {
      const topKey = stack.length === recordDepth + 1 ? key : stack[recordDepth + 1]?.key;
      isUnwanted = topKey === UNWANTED_KEY;
      if (isUnwanted) forget(parent, key);
      else if (isObject(value)) lines.set(value, closedFrom);
      if (!isUnwanted && ++heldValues > RESULT_LIMITS.recordValues) {
        throw new BadResult(
          `One result holds more than ${RESULT_LIMITS.recordValues.toLocaleString('en')} values.`,
        );
      }
      return;
    }
    if (stack.length < recordDepth && Array.isArray(value)) return;
    if (!isObject(value)) throw new BadResult('This is not a result.', WHAT_IS_READ);
    forget(parent, key);
    try {
      onRecord(value, (object) => lines.get(object));
    } catch (error) {
      if (error instanceof BadResult) error.line ??= closedFrom;
      throw error;
    }
    lines = new Map();
    heldBytes = 0;
    heldValues = 0;
    hasRecord = true;
  };

  /** Line by line, since the parser counts none. */
  function feed(bytes: Buffer): void {
    for (let start = 0; start < bytes.length;) {
      // Each of several joined files may bring its byte order mark.
      if (openedOn.length === 0 && MARK.equals(bytes.subarray(start, start + 3))) start += 3;
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline + 1;
      heldBytes += end - start;
      isUnwanted = false;
      parser.write(bytes.subarray(start, end));
      if (isUnwanted) heldBytes -= end - start;
      if (heldBytes > RESULT_LIMITS.recordMegabytes * 2 ** 20) {
        throw new BadResult(`One result is larger than ${RESULT_LIMITS.recordMegabytes} MB.`);
      }
      if (newline >= 0) line++;
      start = end;
    }
  }

  function guarded(step: () => void, otherwise: () => BadResult): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof BadResult) && !isSyntaxError(error)) throw error;
      const fault = error instanceof BadResult ? error : otherwise();
      fault.line ??= line;
      throw fault;
    }
  }

  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      guarded(
        () => feed(chunk.subarray(start, start + SLICE_BYTES)),
        () => new BadResult('This is not valid JSON.', hasRecord ? undefined : WHAT_IS_READ),
      );
      // Other requests are answered meanwhile.
      await breathe();
    }
  }
  const cutShort = (): BadResult =>
    new BadResult('The file is cut short here.', 'Let the scan or the copy finish, and try again.');
  guarded(() => {
    if (openedOn.length > 0) throw cutShort();
    parser.end();
  }, cutShort);
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The parser's own errors are its two classes, and a bare Error where a file ends too soon. */
function isSyntaxError(error: unknown): boolean {
  return error instanceof Error && /^(Token\w+)?Error$/.test(error.constructor.name);
}

function forget(parent: object | undefined, key: string | number | undefined): void {
  if (Array.isArray(parent)) parent.length = 0;
  else if (parent && key !== undefined) Reflect.deleteProperty(parent, key);
}
