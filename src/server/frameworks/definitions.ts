import type { RuleInfo } from '../../scanner/engine/platform.ts';
import type { Control } from '../../shared/contract/frameworks.ts';
import { findRule } from '../catalogue.ts';
import { CIS, SCUBA } from './benchmarks.ts';
import { SOC2 } from './soc2.ts';

export interface ControlDefinition extends Pick<Control, 'id' | 'title' | 'section'> {
  /** What a rule that bears on it has among its `referencesOf`. */
  reference: string;
}

export interface FrameworkDefinition {
  key: string;
  name: string;
  isModelMade: boolean;
  controls: ControlDefinition[];
}

const SOC2_PREFIX = 'SOC 2: ';
const CRITERIA = Object.values(SOC2).flat();

function expand(numbers: string): string[] {
  return numbers.split(' ').flatMap((each) => {
    const [, start, from, to] = /^(.*\.)(\d+)-(\d+)$/.exec(each) ?? [];
    if (start === undefined) return each;
    const length = Number(to) - Number(from) + 1;
    return Array.from({ length }, (_, step) => `${start}${Number(from) + step}`);
  });
}

export const FRAMEWORKS: FrameworkDefinition[] = [
  {
    key: 'soc2',
    name: 'SOC 2',
    isModelMade: true,
    controls: Object.entries(SOC2).flatMap(([section, criteria]) =>
      criteria.map(([id, title]) => ({ id, title, section, reference: SOC2_PREFIX + id })),
    ),
  },
  ...CIS.map(({ key, name, prefix, sections }) => ({
    key,
    name,
    isModelMade: false,
    controls: Object.entries(sections).flatMap(([section, numbers]) =>
      expand(numbers).map((id) => ({ id, title: null, section, reference: prefix + id })),
    ),
  })),
  ...SCUBA.map(({ key, name, sections }) => ({
    key,
    name,
    isModelMade: false,
    controls: Object.entries(sections).flatMap(([section, [start, numbers]]) =>
      expand(numbers)
        .map((number) => start + (number.includes('v') ? number : `${number}v1`))
        .map((id) => ({ id, title: null, section, reference: id })),
    ),
  })),
];

/** One for each control that the rule bears on. A benchmark may list several: `CIS X: 1.1, 1.2`. */
export function referencesOf(rule: Pick<RuleInfo, 'code' | 'benchmarks'>): string[] {
  const named = rule.benchmarks.flatMap((benchmark) => {
    const [, prefix = '', ids = ''] = /^(CIS .+: )?(?:CISA SCuBA: )?(.*)$/s.exec(benchmark) ?? [];
    return ids.split(', ').map((id) => prefix + id);
  });
  // The patterns were written for these codes, and could misread those of another scanner.
  const mapped = findRule(rule.code)
    ? CRITERIA.filter(([, , rules]) => rules?.test(rule.code))
    : [];
  return [...named, ...mapped.map(([id]) => SOC2_PREFIX + id)];
}
