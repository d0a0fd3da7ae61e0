import type { z } from 'zod';
import { errorMessage } from '../shared/error-message.ts';
import { fileStore } from './secrets/stores.ts';

export interface JsonFile<Value> {
  get: () => Value;
  /** Takes effect at once, and resolves when it is on disk. */
  set: (value: Value) => Promise<void>;
}

/** A small file in the data folder. A missing or damaged one reads as `{}`. */
export async function openJsonFile<Value>(
  dataDir: string,
  name: string,
  schema: z.ZodType<Value>,
): Promise<JsonFile<Value>> {
  const files = fileStore(dataDir);
  let value = schema.parse({});
  try {
    value = schema.parse(JSON.parse((await files.read(name)) ?? '{}'));
  } catch (error) {
    console.error(`${name} cannot be read, so it starts afresh: ${errorMessage(error)}`);
  }
  let saved: Promise<void> = Promise.resolve();
  const save = (): Promise<void> => files.write(name, JSON.stringify(value, null, 2));
  return {
    get: () => value,
    set(next) {
      value = next;
      saved = saved.then(save, save);
      return saved;
    },
  };
}
