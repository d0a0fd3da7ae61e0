import { gunzipSync } from 'node:zlib';
import { sortKeys } from '../../engine/order.ts';
import { inWords } from '../../engine/wording.ts';
import type { SecretSighting } from './facts.ts';

const ACCESS_KEY = /(?<![A-Z\d])(AKIA|ASIA)[A-Z\d]{16}(?![A-Z\d])/;
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY/;
const URL_PASSWORD = /:\/\/[^\s:/@]{0,256}:([^\s/@]{1,256})@/;
const PASSWORD_NAME = /(password|passwd|passphrase|(^|[_.-])pass|[_.-]pwd|secret)$/i;
const KEY_NAME = /secret_?(access_?)?key$/i;
/** "secret" alone mostly names an entry in Secrets Manager; only a random-looking value counts. */
const RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+=~.!]{16,}$/i;
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,80})["']?[ \t]*[=:][ \t]*("[^"]*"|'[^']*'|[^\s;,]+)/g;
/** Commands that are given a password, which each captures. */
const PASSWORD_COMMANDS = [
  /--password[ \t]+("[^"]*"|'[^']*'|[^\s-]\S*)/,
  /\becho[ \t]+["']?[\w.${}-]{1,64}:([^|]{1,256}?)["']?[ \t]*\|[ \t]*(?:sudo )?chpasswd\b/,
  /\becho[ \t]+([^\s|]{1,256})[ \t]*\|[ \t]*(?:sudo )?passwd\b/,
  /\bnet[ \t]+user[ \t]+(?:"[^"]*"|[^\s"]+)[ \t]+("[^"]*"|'[^']*'|[^\s>|&*\d]\S*)/i,
  /\bConvertTo-SecureString[ \t]+(?:-(?:String|AsPlainText|Force)[ \t]+){0,3}("[^"]*"|'[^']*')/i,
  /\bmysql(?:admin|dump)?[ \t][^|;&]{0,256}?(?<=\s)-p(?![\d.]+:\d)("[^"]*"|'[^']*'|\S+)/,
];
/** Where a secret is to be found, a placeholder or a switch, rather than a secret. */
const NOT_A_VALUE =
  /^(\$[({A-Za-z_]|[`<{[/]|%\w+%|arn:|ssm:|secretsmanager:|vault:|AQICAH|\*+$|(true|false|yes|no|on|off|none|null|all)$)|^[\w.]+[([]/i;
const MOST_SIGHTINGS = 100;
const MOST_UNZIPPED = 16 * 1024 * 1024;

function isLiteral(quoted: string | undefined): boolean {
  const value = quoted?.replaceAll(/^["']|["']$/g, '') ?? '';
  return value.length >= 4 && !NOT_A_VALUE.test(value);
}

function kindByShape(text: string): SecretSighting['kind'] | null {
  if (PRIVATE_KEY.test(text)) return 'private key';
  if (ACCESS_KEY.test(text)) return 'access key';
  return [URL_PASSWORD, ...PASSWORD_COMMANDS].some((shape) => isLiteral(shape.exec(text)?.[1]))
    ? 'password'
    : null;
}

function kindByName(name: string, value: string): SecretSighting['kind'] | null {
  if (!isLiteral(value)) return null;
  if (KEY_NAME.test(name)) return 'access key';
  if (!PASSWORD_NAME.test(name) || name === 'NOPASSWD') return null;
  return !/secret$/i.test(name) || RANDOM.test(value.replaceAll(/["']/g, '')) ? 'password' : null;
}

function kindInLine(line: string): SecretSighting['kind'] | null {
  const named = [...line.matchAll(ASSIGNMENT)].map(([, name = '', value = '']) =>
    kindByName(name, value),
  );
  return kindByShape(line) ?? named.find(Boolean) ?? null;
}

export function secretsInVariables(variables: Record<string, string>): SecretSighting[] {
  return Object.entries(sortKeys(variables)).flatMap(([name, value]) => {
    const kind = kindByName(name, value) ?? kindInLine(value);
    return kind ? [{ place: name, kind }] : [];
  });
}

/** User data is base64, and cloud-init also takes it gzipped. */
export function secretsInUserData(base64: string): SecretSighting[] {
  const bytes = Buffer.from(base64, 'base64');
  const isZipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = (
    isZipped ? gunzipSync(bytes, { maxOutputLength: MOST_UNZIPPED }) : bytes
  ).toString();
  return text
    .split('\n')
    .flatMap((line, index) => {
      const kind = kindInLine(line);
      return kind ? [{ place: `line ${index + 1}`, kind }] : [];
    })
    .slice(0, MOST_SIGHTINGS);
}

export function describeSightings(sightings: readonly SecretSighting[]): string {
  return inWords(
    sightings.map(({ kind, place }) => `${kind === 'access key' ? 'an' : 'a'} ${kind} (${place})`),
  );
}
