import type { SiteRule } from '../define.ts';
import { expired, expiring, noHttps, untrusted, weak } from './certificate.ts';
import { httpOnly, sameSite, secure } from './cookies.ts';
import { adminPort, databasePort, debug, git, secretsFile } from './exposure.ts';
import {
  clickjacking,
  corsCredentials,
  cspMissing,
  cspUnsafe,
  nosniff,
  referrerPolicy,
} from './headers.ts';
import { outdated, versionDisclosure } from './software.ts';
import { hsts, httpsRedirect, oldProtocol, weakCipher } from './transport.ts';

export const RULES: SiteRule[] = [
  noHttps,
  expired,
  expiring,
  untrusted,
  weak,
  oldProtocol,
  weakCipher,
  httpsRedirect,
  hsts,
  cspMissing,
  cspUnsafe,
  clickjacking,
  nosniff,
  referrerPolicy,
  corsCredentials,
  secure,
  httpOnly,
  sameSite,
  git,
  secretsFile,
  debug,
  databasePort,
  adminPort,
  outdated,
  versionDisclosure,
];
