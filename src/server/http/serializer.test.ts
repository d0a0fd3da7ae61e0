import { expect, test } from 'vitest';
import { z } from 'zod';
import { serializerCompiler } from './serializer.ts';

const schema = z.object({ data: z.array(z.object({ name: z.string(), age: z.int().min(0) })) });
const serialize = serializerCompiler({ schema, method: 'GET', url: '/people' });

test('a field that the contract does not name is never sent', () => {
  const answer = { data: [{ name: 'Test', age: 3, password_hash: 'secret' }], token: 'secret' };
  expect(serialize(answer)).toBe('{"data":[{"name":"Test","age":3}]}');
});

test('an answer that breaks the contract is refused, and the field is named', () => {
  expect(() => serialize({ data: [{ name: 'Test', age: -1 }] })).toThrow(/"age"/);
  expect(() => serialize({ data: [{ age: 3 }] })).toThrow(/"name"/);
});
