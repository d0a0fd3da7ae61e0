import { Option } from 'commander';

const FORMATS = ['table', 'json', 'csv'] as const;
const EXPORTS = ['ocsf', 'sarif', 'html'] as const;

export const SCAN_FORMATS = [...FORMATS, ...EXPORTS];

export type Format = (typeof FORMATS)[number];
export type ScanFormat = (typeof SCAN_FORMATS)[number];

export function isExport(format: ScanFormat): format is (typeof EXPORTS)[number] {
  return EXPORTS.some((each) => each === format);
}

export function formatOption(formats: readonly ScanFormat[] = FORMATS): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(formats)
    .default('table');
}
