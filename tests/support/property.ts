import * as fc from 'fast-check';

/** Tries a property on the same generated inputs in every run. */
export async function forAll<Values extends [unknown, ...unknown[]]>(
  arbitraries: { [Place in keyof Values]: fc.Arbitrary<Values[Place]> },
  check: (...values: Values) => unknown,
): Promise<void> {
  const property = fc.asyncProperty(fc.tuple<Values>(...arbitraries), async (values) => {
    await check(...values);
  });
  await fc.assert(property, { seed: 1 });
}

/** Text made of a grammar's own pieces, which reaches corners that random letters never do. */
export function textOf(...pieces: string[]): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
}

export const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));

export const typedAddress = textOf(
  'https://',
  'http://',
  'a',
  'B.example',
  '127.0.0.1',
  '[::1]',
  ':',
  '8080',
  '443',
  '/',
  '\\',
  '@',
  '.',
  '?',
  ' ',
  'é',
);
