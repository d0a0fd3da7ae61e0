import { counted } from '../../../../shared/counted.ts';
import type { Exposure } from '../../../../shared/domain/verdict.ts';
import type { RuleInfo } from '../../../engine/platform.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { cannotTell, defineRule, type GwsRule } from '../define.ts';
import type { SettingValue, Unit } from '../facts.ts';
import { serviceOf, SERVICES, type SettingName } from '../policy/settings.ts';

const CALL = 'cloudidentity.policies.list';

/** What is wrong, in a sentence; null if nothing is; undefined for a value that is not understood. */
export type Fault = string | null | undefined;

export interface Check {
  setting: SettingName;
  field: string;
  fault: (value: unknown, context: { now: number; setting: SettingValue }) => Fault;
}

interface PolicyRule extends Omit<RuleInfo, 'asset' | 'snippets'> {
  checks: [Check, ...Check[]];
  passes: string;
  exposure?: Exposure;
}

export function mustBe(wanted: boolean, setting: SettingName, field: string, fault: string): Check {
  const faults = new Map<unknown, Fault>([
    [wanted, null],
    [!wanted, fault],
  ]);
  return { setting, field, fault: (value) => faults.get(value) };
}

/** Every known value is listed, so that one that Google adds later is never taken for safe. */
export function choice(setting: SettingName, field: string, faults: Record<string, Fault>): Check {
  const known = new Map<unknown, Fault>(Object.entries(faults));
  return { setting, field, fault: (value) => known.get(value) };
}

function notSubscribed(service: string): Judgement {
  return unknown(
    new Unread({
      cause: 'unlicensed',
      permission: CALL,
      message: `Google lists no ${service} settings, which means that no licence includes it.`,
      cure: `If you use ${service}, check Billing > Subscriptions in the Admin console.`,
    }),
  );
}

function notUnderstood({ setting, field }: Check, value: unknown): Judgement {
  const name = `${field} in ${setting}`;
  return value === null
    ? cannotTell(
        CALL,
        `Google does not report ${name}, and its default is not known.`,
        'Save the setting once in the Admin console, then scan again.',
      )
    : cannotTell(
        CALL,
        `Google reports ${name} as ${JSON.stringify(value).slice(0, 80)}, which Parapet does not know.`,
        'Check the setting in the Admin console, and report this to the Parapet project.',
      );
}

function heirsOf({ below }: Unit, settings: SettingName[]): string[] {
  const heirs = below
    .filter(({ overrides }) => !settings.some((name) => overrides.includes(name)))
    .map(({ name }) => name);
  return heirs.length > 0
    ? [`Inherited by ${counted(heirs.length, 'unit')}: ${inWords(heirs)}.`]
    : [];
}

function judgeUnit(rule: PolicyRule, unit: Unit, now: number): Judgement | null {
  const { checks, passes, exposure } = rule;
  const deciding = checks.map(({ setting }) => setting);
  const service = serviceOf(checks[0].setting) as keyof typeof SERVICES;
  if (service in SERVICES) {
    if (unit.lacks.includes(service)) return notSubscribed(SERVICES[service]);
    const { value, byLicence = [] } = unit.settings[`${service}.service_status`];
    if ([value, ...byLicence].every(({ serviceState }) => serviceState === 'DISABLED')) return null;
    deciding.push(`${service}.service_status`);
  }

  const faultIn = ({ field, fault }: Check, setting: SettingValue): Fault =>
    fault(setting[field], { now, setting });
  const results = checks.map((check) => faultIn(check, unit.settings[check.setting].value));
  const faults = results.filter((fault) => typeof fault === 'string');
  if (faults.length > 0) {
    // A failure is reported once, where it is set, and names the units that inherit it.
    if (deciding.every((name) => unit.settings[name].from !== undefined)) return null;
    return fail([...faults, ...heirsOf(unit, deciding)].join(' '), exposure);
  }

  const unclear = checks[results.indexOf(undefined)];
  if (unclear) return notUnderstood(unclear, unit.settings[unclear.setting].value[unclear.field]);
  const split = checks.find((check) =>
    unit.settings[check.setting].byLicence?.some((other) => faultIn(check, other) !== null),
  );
  if (split) {
    return cannotTell(
      CALL,
      `${split.field} in ${split.setting} is safe for some licences only, and who holds which cannot be read.`,
      'Save the setting again in the Admin console, then scan again.',
    );
  }
  const sources = new Set(checks.map(({ setting }) => unit.settings[setting].from));
  const [source] = sources;
  return pass(sources.size === 1 && source ? `${passes} Inherited from ${source}.` : passes);
}

/** A rule on the settings in force for each organizational unit and group. */
export function policyRule(rule: PolicyRule): GwsRule {
  const { checks: _checks, passes: _passes, exposure: _exposure, ...info } = rule;
  return defineRule({
    ...info,
    asset: 'unit',
    needs: ['unit'],
    judge: ({ unit }, { now }) => judgeUnit(rule, unit, now),
  });
}

/** Console steps: open the page, choose whom it is for, make the changes and save. */
export function stepsAt(page: string, ...changes: string[]): string[] {
  return [
    `In the Google Admin console, open ${page}.`,
    'On the left, choose the organizational unit or group that is named here.',
    ...changes,
    'Choose Save, or Override if it had been inheriting.',
  ];
}
