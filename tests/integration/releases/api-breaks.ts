type Schema = Record<string, any>;

const UPPER = ['maximum', 'maxLength', 'maxItems'];
const LOWER = ['minimum', 'minLength', 'minItems'];

/** How a program that was written against one OpenAPI document could fail against another. */
export function apiBreaks(released: Schema, current: Schema): string[] {
  return Object.entries<Schema>(released.paths).flatMap(([path, methods]) =>
    Object.entries<Schema>(methods).flatMap(([method, before]) => {
      const name = `${method.toUpperCase()} ${path}`;
      const after = current.paths[path]?.[method];
      if (!after) return `${name} is gone`;
      return [
        ...(before.security?.length === 0 && after.security?.length > 0
          ? [`${name} is no longer public`]
          : []),
        ...rolesOf(before)
          .filter((role) => !rolesOf(after).includes(role))
          .map((role) => `${name} is closed to ${role}`),
        ...breaks(parametersOf(before), parametersOf(after), `${name} query`, 'sent'),
        ...breaks(jsonOf(before.requestBody), jsonOf(after.requestBody), `${name} body`, 'sent'),
        ...breaks(
          jsonOf(before.responses[200]),
          jsonOf(after.responses[200]),
          `${name} answer`,
          'read',
        ),
      ];
    }),
  );
}

const rolesOf = ({ description = '' }: Schema): string[] =>
  /^Access: ([A-Z_, ]+)\./.exec(description)?.[1]!.split(', ') ?? [];

const jsonOf = (holder: Schema | undefined): Schema =>
  holder?.content?.['application/json']?.schema ?? {};

function parametersOf({ parameters = [] }: Schema): Schema {
  return {
    properties: Object.fromEntries(parameters.map(({ name, schema }: Schema) => [name, schema])),
    required: parameters.filter(({ required }: Schema) => required).map(({ name }: Schema) => name),
  };
}

const choicesOf = (schema: Schema): Schema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ??
  (Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema]);

/** What is sent may only loosen. What is read keeps its fields and types, and may gain fields and listed values. */
function breaks(before: Schema, after: Schema, at: string, way: 'sent' | 'read'): string[] {
  const [olds, news] = [choicesOf(before), choicesOf(after)];
  const attempts =
    way === 'sent'
      ? olds.map((old) => news.map((next) => breaksOfOne(old, next, at, way)))
      : news.map((next) => olds.map((old) => breaksOfOne(old, next, at, way)));
  return attempts.flatMap((found) => found.toSorted((a, b) => a.length - b.length)[0]!);
}

function breaksOfOne(before: Schema, after: Schema, at: string, way: 'sent' | 'read'): string[] {
  const [given, taken] = way === 'sent' ? [before.type, after.type] : [after.type, before.type];
  if (taken && given !== taken && !(given === 'integer' && taken === 'number')) {
    return [`${at} changed from ${before.type} to ${after.type}`];
  }
  const [mustBefore = [], mustAfter = []]: string[][] = [before.required, after.required];
  const found = Object.entries<Schema>(before.properties ?? {}).flatMap(([name, field]) =>
    after.properties?.[name]
      ? breaks(field, after.properties[name], `${at}.${name}`, way)
      : `${at}.${name} is gone`,
  );
  for (const inner of ['items', 'additionalProperties']) {
    if (before[inner] && after[inner])
      found.push(...breaks(before[inner], after[inner], `${at}[]`, way));
  }
  if (way === 'read') {
    const lost = mustBefore.filter((name) => !mustAfter.includes(name) && after.properties?.[name]);
    return [...found, ...lost.map((name) => `${at}.${name} may be missing`)];
  }
  const [listed, allowed] = [before, after].map(
    (each) => each.enum ?? ('const' in each ? [each.const] : undefined),
  );
  return [
    ...found,
    ...mustAfter
      .filter((name) => !mustBefore.includes(name))
      .map((name) => `${at}.${name} is now required`),
    ...UPPER.filter((bound) => after[bound] < (before[bound] ?? Infinity)).map(
      (bound) => `${at} has a tighter ${bound}`,
    ),
    ...LOWER.filter((bound) => after[bound] > (before[bound] ?? -Infinity)).map(
      (bound) => `${at} has a tighter ${bound}`,
    ),
    ...(allowed && !listed?.every((value: unknown) => allowed.includes(value))
      ? [`${at} takes fewer values`]
      : []),
    ...(after.pattern && after.pattern !== before.pattern ? [`${at} has another pattern`] : []),
  ];
}
