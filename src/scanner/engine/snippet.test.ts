import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { argumentsOf, HOSTILE } from '../../../tests/support/aws-rules.ts';
import { script, shell, terraform } from './snippet.ts';

test.skipIf(process.platform === 'win32')(
  'any value reaches the command as one unchanged word',
  async () => {
    const text = fc.string({ unit: fc.constantFrom(...`a '"\\$\`;&|*?~#(){}<>!\n=é`.split('')) });
    const values = [HOSTILE, '', ...(await fc.sample(text, { seed: 7, numRuns: 200 }))];
    expect(argumentsOf(script(...values.map((value) => shell`aws ${value}`)))).toEqual(values);
  },
);

test('a value with a leading dash is joined to its option, and objects go as JSON', () => {
  expect(shell`aws --user-name ${'-x'} --policy ${{ a: 1 }}`).toBe(
    `aws --user-name=-x --policy '{"a":1}'`,
  );
});

test('Terraform gets a valid label and no interpolation', () => {
  expect(
    terraform('aws_thing', '1.a-b', { name: 'a"${b}%{c}\n', on: true, inner: { size: 1 } }),
  ).toBe(
    [
      'resource "aws_thing" "_1_a_b" {',
      '  name = "a\\"$${b}%%{c}\\n"',
      '  on   = true',
      '  inner {',
      '    size = 1',
      '  }',
      '}',
    ].join('\n'),
  );
});
