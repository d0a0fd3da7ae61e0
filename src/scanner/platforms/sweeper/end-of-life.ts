import type { Software } from './facts.ts';

/** The table knows of nothing that was announced after this. */
export const TABLE_DATE = 'December 2025';

interface Product {
  /** Finds the version in a header, a generator tag or a script's address. */
  sign: RegExp;
  /** Every version below the first had lost its maker's support by the end of that month. */
  ends: [below: string, month: string][];
}

const VERSION = String.raw`(\d+(?:\.\d+){0,2})`;

function announced(name: string): RegExp {
  return new RegExp(String.raw`(?:^|\s)${name}[/ ]${VERSION}`, 'i');
}

/** As in jquery-1.12.4.min.js, jquery@1.12.4/ and jquery/1.12.4/. A ?ver= may be the CMS's own. */
function library(name: string): RegExp {
  return new RegExp(String.raw`(?:^|/)${name}[-@/]v?(\d+\.\d+(?:\.\d+)?)[./]`, 'i');
}

export const PRODUCTS: Record<string, Product> = {
  nginx: {
    sign: announced('nginx'),
    ends: [
      ['1.22', '2022-06'],
      ['1.24', '2023-05'],
      ['1.26', '2024-05'],
      ['1.28', '2025-06'],
    ],
  },
  Apache: { sign: announced('Apache'), ends: [['2.4', '2017-12']] },
  IIS: { sign: announced('Microsoft-IIS'), ends: [['10', '2023-10']] },
  OpenSSL: { sign: announced('OpenSSL'), ends: [['3', '2023-09']] },
  PHP: {
    sign: announced('PHP'),
    ends: [
      ['7', '2018-12'],
      ['8', '2022-11'],
      ['8.1', '2023-11'],
      ['8.2', '2025-12'],
      ['8.3', '2026-12'],
      ['8.4', '2027-12'],
    ],
  },
  Python: {
    sign: announced('C?Python'),
    ends: [
      ['3', '2020-01'],
      ['3.9', '2024-10'],
      ['3.10', '2025-10'],
      ['3.11', '2026-10'],
      ['3.12', '2027-10'],
    ],
  },
  WordPress: { sign: announced('WordPress'), ends: [['4.7', '2025-07']] },
  Drupal: { sign: announced('Drupal'), ends: [['10', '2025-01']] },
  Joomla: {
    sign: announced('Joomla!?'),
    ends: [
      ['4', '2023-08'],
      ['5', '2025-10'],
    ],
  },
  jQuery: { sign: library('jquery'), ends: [['3', '2016-06']] },
  AngularJS: { sign: library(String.raw`angular(?:\.?js)?`), ends: [['2', '2021-12']] },
  Bootstrap: {
    sign: library('(?:twitter-)?bootstrap'),
    ends: [
      ['4', '2019-07'],
      ['5', '2023-01'],
    ],
  },
  Vue: { sign: library('vue'), ends: [['3', '2023-12']] },
};

/** A bare "PHP/8" may be any 8.x, so it is not below 8.1. */
function isBelow(version: string, bound: string): boolean {
  const limits = bound.split('.').map(Number);
  const differences = version.split('.').map((part, at) => Number(part) - (limits[at] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

/** The month by which its support had ended, as YYYY-MM, if that is past. */
export function endOfLife({ product, version }: Software, now: number): string | undefined {
  const [, month] = PRODUCTS[product]?.ends.find(([below]) => isBelow(version, below)) ?? [];
  return month && month < new Date(now).toISOString().slice(0, 7) ? month : undefined;
}
