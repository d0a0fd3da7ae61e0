import { isIPv4, isIPv6 } from 'node:net';

export type Qualifier = '+' | '-' | '~' | '?';
export type Family = 4 | 6;

/** `domain` may hold macros, and where it is absent the record's own name is meant. */
export type Term = { text: string; qualifier: Qualifier } & (
  | { mechanism: 'all' }
  | { mechanism: 'ip'; family: Family; network: string; prefix: number }
  | { mechanism: 'a' | 'mx'; domain?: string; prefixes: Record<Family, number> }
  | { mechanism: 'include' | 'exists' | 'ptr'; domain?: string }
);

export interface SpfRecord {
  terms: Term[];
  redirect?: string;
}

const BITS = { 4: 32, 6: 128 };
/** The letters c, r and t are allowed only in the text of an explanation. */
const MACRO = /%(?:\{[slodiphv](?:0*[1-9]\d*)?r?[.\-+,/_=]*\}|[%_-])/gi;
const TOP_LABEL = /^(?!\d+$)[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/i;
const CIDR = '(0|[1-9]\\d*)';
const HOSTS = new RegExp(`^(?::(.+?))?(?:/${CIDR})?(?://${CIDR})?$`);
const NETWORK = new RegExp(`^:([\\da-f:.]+)(?:/${CIDR})?$`, 'i');

export function spfRecordsAmong(texts: readonly string[]): string[] {
  return texts.filter((text) => /^v=spf1( |$)/i.test(text));
}

function isMacroString(text: string): boolean {
  return /^[!-~]*$/.test(text) && !text.replaceAll(MACRO, '').includes('%');
}

function isDomainSpec(text: string): boolean {
  if (!isMacroString(text)) return false;
  const marked = text.replaceAll(MACRO, '%');
  const labels = marked.replace(/\.$/, '').split('.');
  return marked.endsWith('%') || (labels.length > 1 && TOP_LABEL.test(labels.at(-1) ?? ''));
}

function parseTerm(text: string): Term | undefined {
  const [, sign, name = '', rest = ''] = /^([+\-~?])?([a-z\d]+)(.*)$/is.exec(text) ?? [];
  const base = { text, qualifier: (sign ?? '+') as Qualifier };
  const mechanism = name.toLowerCase();
  switch (mechanism) {
    case 'all':
      return rest === '' ? { ...base, mechanism } : undefined;
    case 'include':
    case 'exists':
    case 'ptr': {
      if (mechanism === 'ptr' && rest === '') return { ...base, mechanism };
      const domain = rest.slice(1);
      return rest[0] === ':' && isDomainSpec(domain) ? { ...base, mechanism, domain } : undefined;
    }
    case 'a':
    case 'mx': {
      const [whole, domain, v4 = BITS[4], v6 = BITS[6]] = HOSTS.exec(rest) ?? [];
      const prefixes = { 4: Number(v4), 6: Number(v6) };
      const isValid =
        whole !== undefined &&
        (domain === undefined || isDomainSpec(domain)) &&
        prefixes[4] <= BITS[4] &&
        prefixes[6] <= BITS[6];
      return isValid ? { ...base, mechanism, domain, prefixes } : undefined;
    }
    case 'ip4':
    case 'ip6': {
      const family = mechanism === 'ip4' ? 4 : 6;
      const [, network = '', bits = BITS[family]] = NETWORK.exec(rest) ?? [];
      const prefix = Number(bits);
      const isValid = (family === 4 ? isIPv4 : isIPv6)(network) && prefix <= BITS[family];
      return isValid ? { ...base, mechanism: 'ip', family, network, prefix } : undefined;
    }
    default:
      return undefined;
  }
}

/** By the grammar of RFC 7208, under which one bad term spoils the whole record. */
export function parseSpf(record: string): SpfRecord | { badTerm: string } {
  const terms: Term[] = [];
  const modifiers = new Map<string, string>();
  for (const text of record.split(' ').filter(Boolean).slice(1)) {
    const [, given, value = ''] = /^([a-z][\w.-]*)=(.*)$/is.exec(text) ?? [];
    const name = given?.toLowerCase();
    if (name === undefined) {
      const term = parseTerm(text);
      if (!term) return { badTerm: text };
      terms.push(term);
    } else if (name === 'redirect' || name === 'exp') {
      if (modifiers.has(name) || !isDomainSpec(value)) return { badTerm: text };
      modifiers.set(name, value);
    } else if (!isMacroString(value)) {
      return { badTerm: text };
    }
  }
  return { terms, redirect: modifiers.get('redirect') };
}
