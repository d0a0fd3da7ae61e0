const MOST_NAME_LENGTH = 253;
const MOST_LABEL_LENGTH = 63;
const LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;

const TENANT_DOMAINS = {
  'onmicrosoft.com': 'Microsoft',
  'onmicrosoft.us': 'Microsoft',
  'onmicrosoft.de': 'Microsoft',
  'onmschina.cn': 'Microsoft',
  'test-google-a.com': 'Google',
};

/** The vendor that gives each customer a name like this one, and runs its DNS. */
export function tenantDomainVendor(domain: string): string | undefined {
  return Object.entries(TENANT_DOMAINS).find(([suffix]) =>
    `.${domain}`.endsWith(`.${suffix}`),
  )?.[1];
}

/** The host in a name, a URL, an email address or `Name <address>`. */
function hostIn(text: string): string {
  const address = /<([^<>]*)>$/.exec(text)?.[1] ?? text;
  const [authority = ''] = address.replace(/^([a-z][a-z0-9+.-]*:)?\/\//i, '').split(/[/\\?#]/);
  return authority.slice(authority.lastIndexOf('@') + 1).trim();
}

/** Takes a domain as people type or paste it, and gives it in lower-case ASCII. */
export function parseDomain(typed: string): { domain: string } | { problem: string } {
  const text = typed.trim();
  if (text === '') return { problem: 'Enter a domain, such as example.com.' };
  const isList = !text.endsWith('>') && /\S[\s,;]+\S/.test(text.replace(/[?#].*/, ''));
  if (isList) return { problem: 'Enter one domain, with no spaces or commas in it.' };

  const host = hostIn(text);
  // URL turns an international name into ASCII, and every spelling of an IP address into one.
  const name = (URL.parse(`http://${host}`) ?? URL.parse(`http://[${host}]`))?.hostname ?? '';
  const domain = name.replace(/\.$/, '');
  if (/^\[|^\d+\.\d+\.\d+\.\d+$/.test(domain)) {
    return { problem: 'That is an IP address. Enter the domain in your email addresses.' };
  }
  const labels = domain.split('.');
  if (!labels.every((label) => LABEL.test(label))) {
    return { problem: 'That is not a domain. Use letters, digits and hyphens, with dots between.' };
  }
  if (labels.length < 2) return { problem: 'Enter the whole domain, such as example.com.' };
  if (domain.length > MOST_NAME_LENGTH || labels.some(({ length }) => length > MOST_LABEL_LENGTH)) {
    return {
      problem: `That is too long: a domain has at most ${MOST_NAME_LENGTH} characters, and ${MOST_LABEL_LENGTH} between dots.`,
    };
  }
  const vendor = tenantDomainVendor(domain);
  return vendor
    ? { problem: `${vendor} runs the DNS of ${domain}. Enter a domain of your own.` }
    : { domain };
}
