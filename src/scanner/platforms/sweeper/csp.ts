const NONCE_OR_HASH = /^'(nonce|sha256|sha384|sha512)-[\w+/=-]+'$/;
/** `*`, a bare scheme, or a scheme with any host. */
const ANYWHERE = /^((https?|data|wss?|ftp):|([a-z]+:\/\/)?\*(:(\d+|\*))?(\/.*)?)$/;

/** The sources of a directive, in lower case. A browser heeds the first of two with one name. */
function sourcesOf(policy: string, directive: string): string[] | undefined {
  return policy
    .toLowerCase()
    .split(';')
    .map((each) => each.trim().split(/\s+/))
    .find(([name]) => name === directive)
    ?.slice(1);
}

/** How a policy lets an injected script run, or null if it does not. */
export function scriptLoophole(policy: string): string | null {
  const general = sourcesOf(policy, 'script-src') ?? sourcesOf(policy, 'default-src');
  const sources = sourcesOf(policy, 'script-src-elem') ?? general;
  if (!sources) return 'has no script-src or default-src';
  const isStrict = sources.includes("'strict-dynamic'");
  const isPinned = isStrict || sources.some((source) => NONCE_OR_HASH.test(source));
  if (sources.includes("'unsafe-inline'") && !isPinned) {
    return "allows 'unsafe-inline' with no nonce or hash";
  }
  const wide = isStrict ? undefined : sources.find((source) => ANYWHERE.test(source));
  return wide ? `allows scripts from ${wide.slice(0, 40)}` : null;
}

/** Undefined where the policy says nothing of frames. */
export function limitsFraming(policy: string): boolean | undefined {
  return sourcesOf(policy, 'frame-ancestors')?.every((source) => !ANYWHERE.test(source));
}
