import type { FastifySerializerCompiler } from 'fastify';
import type { z } from 'zod';
import { compiledParser } from '../compiled-parser.ts';

/** An answer holds only the fields of its contract, and one that breaks it is not sent. */
export const serializerCompiler: FastifySerializerCompiler<z.ZodType> = ({ schema }) => {
  const parse = compiledParser(schema);
  return (answer) => JSON.stringify(parse(answer));
};
