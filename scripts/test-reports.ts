import { readFileSync } from 'node:fs';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';

export interface Result {
  status: 'passed' | 'failed' | 'skipped';
  name: string;
}

interface VitestReport {
  testResults: { assertionResults: { fullName: string; status: string }[] }[];
}

export function readVitestReport(file: string): Result[] {
  const { testResults } = JSON.parse(readFileSync(file, 'utf8')) as VitestReport;
  return testResults
    .flatMap(({ assertionResults }) => assertionResults)
    .map(({ fullName, status }) => ({
      name: fullName,
      status: status === 'passed' || status === 'failed' ? status : 'skipped',
    }));
}

const PLAYWRIGHT_STATUSES = {
  expected: 'passed',
  unexpected: 'failed',
  flaky: 'failed',
  skipped: 'skipped',
} as const;

export function readPlaywrightReport(file: string): Result[] {
  return (JSON.parse(readFileSync(file, 'utf8')) as JSONReport).suites.flatMap(readSuite);
}

function readSuite({ specs, suites = [] }: JSONReportSuite): Result[] {
  const own = specs.flatMap(({ title, tests }) =>
    tests.map(({ status, annotations }) => {
      const reason = annotations.find(({ type }) => type === 'skip')?.description;
      return { name: reason ? `${title} (${reason})` : title, status: PLAYWRIGHT_STATUSES[status] };
    }),
  );
  return [...own, ...suites.flatMap(readSuite)];
}
