import { Option } from 'commander';

const FORMATS = ['table', 'json', 'csv'] as const;

export type Format = (typeof FORMATS)[number];

export function formatOption(): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(FORMATS)
    .default('table');
}
