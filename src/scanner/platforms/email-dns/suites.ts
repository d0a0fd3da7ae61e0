import type { Suite } from './connection.ts';

interface SuiteInfo {
  selectors: string[];
  /** Matches its MX hosts, and an SPF record that includes it. */
  sign: RegExp;
}

export const SUITES: Record<Suite, SuiteInfo> = {
  GWS: {
    selectors: ['google'],
    sign: /\.(google|googlemail)\.com$|include:_spf\.google\.com\.?( |$)/i,
  },
  MS365: {
    selectors: ['selector1', 'selector2'],
    sign: /\.(protection\.outlook\.com|mx\.microsoft)$|include:spf\.protection\.outlook\.com\.?( |$)/i,
  },
};
