const HIDDEN = '[hidden]';

const SECRET_NAME =
  '[\\w-]{0,40}(?:token|secret|password|passphrase|credential|assertion|verifier|signature|cookie|authorization|(?:api|access|private|vault)[_-]?key)';

const RULES: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w+/=\s]|\\[nr])*/g, HIDDEN],
  [/\b(Bearer|Basic) +[\w.~+/=-]{8,}/gi, `$1 ${HIDDEN}`],
  [/(:\/\/)[^\s/"'\\]{1,500}@/g, `$1${HIDDEN}@`],
  [/(\/invite\/)[^\s/?"'\\]+/g, `$1${HIDDEN}`],
  // In an address or a form.
  [
    new RegExp(
      `\\b((?:${SECRET_NAME}|(?:session_)?state|code|nonce|setup|sig)=)[^\\s&"'\\\\]+`,
      'gi',
    ),
    `$1${HIDDEN}`,
  ],
  // In JSON that a message quotes, and as Node prints an object.
  [
    new RegExp(
      `\\b((?:${SECRET_NAME}|state|nonce)\\\\?["']?: ?(\\\\?["']))(?:(?!\\2)(?:\\\\.|[^\\\\\\n]))+`,
      'gi',
    ),
    `$1${HIDDEN}`,
  ],
  // An error's code, such as ENOENT, is worth keeping.
  [/\b(code\\?["']?: ?\\?["'])(?![A-Z][A-Z\d_]*\\?["'])[^"'\\\s]+/g, `$1${HIDDEN}`],
  // Tokens that say what they are: ours, a JWT, Slack's and Google's.
  [/\b(?:parapet_|eyJ|xox[a-z][.-]|ya29\.|1\/\/|GOCSPX-)[\w.-]{16,}/g, HIDDEN],
  // A 32-byte key in base64.
  [/[A-Za-z\d+/]{43}=/g, HIDDEN],
];

const SECRET_FIELD = new RegExp(`^(?:${SECRET_NAME}|state|nonce)$`, 'i');
const ERROR_CODE = /^(?:[A-Z][A-Z\d_]*|\d[\dA-Z]{4})$/;

/** Hides what is named as a secret, or looks like one. A line of JSON stays JSON. */
export function redact(text: string): string {
  if (!text.startsWith('{"')) return redactProse(text);
  try {
    return JSON.stringify(JSON.parse(text, redactField)) + (text.endsWith('\n') ? '\n' : '');
  } catch {
    // It only began like JSON.
    return redactProse(text);
  }
}

function redactField(name: string, value: unknown): unknown {
  if (SECRET_FIELD.test(name)) return HIDDEN;
  if (typeof value !== 'string') return value;
  return name === 'code' && !ERROR_CODE.test(value) ? HIDDEN : redact(value);
}

function redactProse(text: string): string {
  return RULES.reduce((line, [rule, mask]) => line.replace(rule, mask), text).replace(
    /[\w~+-]{32,}/g,
    (word) => ([/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word)) ? HIDDEN : word),
  );
}
