import { z } from 'zod';
import { sortedSet, sortKeys } from '../../../engine/order.ts';

const text = z.union([z.string(), z.boolean(), z.number()]).transform(String);
const texts = z.union([text.transform((one) => [one]), z.array(text)]).transform(sortedSet);
const principals = z.union([
  z.literal('*').transform((): Record<string, string[]> => ({ AWS: ['*'] })),
  z.record(z.string(), texts).transform(sortKeys),
]);

const statementSchema = z
  .object({
    Sid: z.string().optional(),
    Effect: z
      .string()
      .regex(/^(allow|deny)$/i)
      .transform((effect) => (/^a/i.test(effect) ? 'Allow' : 'Deny')),
    Principal: principals.optional(),
    NotPrincipal: principals.optional(),
    Action: texts.optional(),
    NotAction: texts.optional(),
    Resource: texts.optional(),
    NotResource: texts.optional(),
    Condition: z
      .record(z.string(), z.record(z.string(), texts).transform(sortKeys))
      .transform(sortKeys)
      .optional(),
  })
  .refine(({ Action, NotAction }) => Boolean(Action) !== Boolean(NotAction));

const policySchema = z.object({
  Version: z.string().optional(),
  Id: z.string().optional(),
  Statement: z.preprocess(
    (value) => (Array.isArray(value) ? value : [value]),
    z.array(statementSchema),
  ),
});

/** SQS can keep a queue's policy after its last statement has been removed. */
const emptiedSchema = z.strictObject({ Version: z.string(), Id: z.string().optional() });

/** Still a valid IAM policy, with every value a sorted list: AWS does not keep their order. */
export type Policy = z.infer<typeof policySchema>;

export type Statement = Policy['Statement'][number];

function parseJson(document: string): unknown {
  try {
    // IAM URL-encodes documents. Decoding a plain one would corrupt any % in it.
    return JSON.parse(
      document.trimStart().startsWith('{') ? document : decodeURIComponent(document),
    );
  } catch (cause) {
    throw new Error('the policy is not valid JSON.', { cause });
  }
}

export function parsePolicy(document: string): Policy {
  const json = parseJson(document);
  const parsed = policySchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const emptied = emptiedSchema.safeParse(json);
  if (emptied.success) return { ...emptied.data, Statement: [] };
  throw new Error(
    `the policy is malformed at ${parsed.error.issues[0]?.path.join('.') || 'its top'}.`,
  );
}

/** How evidence refers to a statement. */
export function statementName(policy: Policy, statement: Statement): string {
  const sid = statement.Sid ? ` (${statement.Sid})` : '';
  return `Statement ${policy.Statement.indexOf(statement) + 1}${sid}`;
}

export function withoutStatements(policy: Policy, unwanted: readonly Statement[]): Policy | null {
  const kept = policy.Statement.filter((statement) => !unwanted.includes(statement));
  return kept.length > 0 ? { ...policy, Statement: kept } : null;
}
