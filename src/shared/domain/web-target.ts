const MOST_NAME_LENGTH = 253;
const LABEL = /^\w([\w-]{0,61}\w)?$/;
const USUAL_PORTS = ['', '80', '443'];

export interface WebTarget {
  /** The site's root. On the usual ports it is https, and both ports are looked at. */
  url: string;
  /** host[:port] */
  name: string;
  /** In lower-case ASCII; an IPv6 address has no brackets. */
  host: string;
}

/** Takes a site as people type or paste it. A path, query or password is dropped. */
export function parseTarget(typed: string): WebTarget | { problem: string } {
  const text = typed.trim();
  if (text === '') return { problem: 'Enter a site, such as www.example.com.' };
  const [, scheme = 'https', authority = ''] =
    /^(?:([a-z][a-z\d+.-]*):\/\/|\/\/)?([^/\\?#]*)/i.exec(text) ?? [];
  if (!/^https?$/i.test(scheme)) return { problem: 'Enter an http or https address.' };
  if (/[\s,;]/.test(authority) || /\s\S+:\/\//.test(text)) {
    return { problem: 'Enter one site, with no spaces or commas in it.' };
  }
  if (authority.includes('@') && !text.includes('//')) {
    return { problem: 'That is an email address. Enter a site, such as www.example.com.' };
  }
  // URL turns an international name into ASCII, and every spelling of an IP address into one.
  const url = URL.parse(`${scheme}://${authority}`) ?? URL.parse(`${scheme}://[${authority}]`);
  if (url ? url.port === '0' : /^[^:]+:\d+$/.test(authority) && !hasValidPort(authority)) {
    return { problem: 'A port is a number from 1 to 65535.' };
  }
  const hostname = url?.hostname.replace(/\.$/, '') ?? '';
  const isName =
    hostname.length <= MOST_NAME_LENGTH && hostname.split('.').every((label) => LABEL.test(label));
  if (!url || !(isName || hostname.startsWith('['))) {
    return { problem: 'That is not a site. Use letters, digits and hyphens, with dots between.' };
  }
  const host = hostname.replaceAll(/[[\]]/g, '');
  if (USUAL_PORTS.includes(url.port)) return { url: `https://${hostname}/`, name: hostname, host };
  const name = `${hostname}:${url.port}`;
  return { url: `${url.protocol}//${name}/`, name, host };
}

function hasValidPort(authority: string): boolean {
  return Number(authority.split(':')[1]) < 2 ** 16;
}
