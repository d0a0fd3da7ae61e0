function shellWord(value: string): string {
  return /^[\w@%+:,./-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A POSIX shell command. Each value becomes one word, and anything but a string goes as JSON. */
export function shell(parts: TemplateStringsArray, ...values: unknown[]): string {
  return parts.reduce((command, part, index) => {
    const value = textOf(values[index - 1]);
    // After a space, a value that starts with a dash would be taken for another option.
    const before = value.startsWith('-') ? command.replace(/(--[\w-]+) $/, '$1=') : command;
    return before + shellWord(value) + part;
  });
}

function hclValue(value: unknown): string {
  return JSON.stringify(value).replaceAll(/[$%]\{/g, (opening) => opening.charAt(0) + opening);
}

interface HclBlock {
  [name: string]: string | number | boolean | null | HclBlock;
}

function hclLines(block: HclBlock): string[] {
  const entries = Object.entries(block);
  const width = Math.max(
    ...entries.map(([name, value]) => (value instanceof Object ? 0 : name.length)),
  );
  return entries
    .flatMap(([name, value]) =>
      value instanceof Object
        ? [`${name} {`, ...hclLines(value), '}']
        : [`${name.padEnd(width)} = ${hclValue(value)}`],
    )
    .map((line) => `  ${line}`);
}

/** A Terraform resource, labelled after the asset. Nested objects become blocks. */
export function terraform(type: string, assetName: string, body: HclBlock): string {
  const label = assetName.replaceAll(/\W+/g, '_').replace(/^(?=\d|$)/, '_');
  return [`resource "${type}" "${label}" {`, ...hclLines(body), '}'].join('\n');
}

/** Joins the lines of a script. */
export function script(...lines: string[]): string {
  return lines.join('\n');
}
