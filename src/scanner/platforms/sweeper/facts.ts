export interface Certificate {
  issuer: string;
  validFrom: string;
  validTo: string;
  /** Why a browser would not trust it, apart from its own dates. */
  distrust: string[];
  weaknesses: string[];
}

export interface Page {
  isHtml: boolean;
  /** Enforced policies, with each nonce blanked. */
  headerPolicies: string[];
  /** Null where the page broke off before the end of its head. */
  metaPolicies: string[] | null;
  frameOptions: string[];
  contentTypeOptions: string | null;
  /** From headers, then meta tags. */
  referrerPolicies: string[];
}

/** Never its value. */
export interface Cookie {
  name: string;
  isOverHttps: boolean;
  isSecure: boolean;
  isHttpOnly: boolean;
  sameSite: 'strict' | 'lax' | 'none' | null;
}

export interface Software {
  product: string;
  version: string;
}

/** The facts about TLS are null for a site that has none. */
export interface SiteFacts {
  httpsPort: number | null;
  certificate: Certificate | null;
  oldProtocols: string[] | null;
  weakCiphers: string[] | null;
  /** The origins that a visit over plain HTTP passes through. Null where nothing answers there. */
  httpRoute: string[] | null;
  hsts: { header: string | null } | null;
  page: Page;
  cookies: Cookie[];
  sharesWithAnyOrigin: boolean;
  /** The Server and X-Powered-By headers. */
  banners: string[];
  software: Software[];
  /** Paths, never what they hold. */
  gitFiles: string[];
  secretFiles: string[];
  debugPages: string[];
  /** `open` includes the site's own ports. */
  ports: { tried: number[]; open: number[] };
}
