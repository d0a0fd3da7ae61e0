import { z } from 'zod';
import { BadResult, parseResult } from '../bad-result.ts';
import type { JsonObject, LineOf } from '../json-records.ts';
import {
  FAILED,
  firstLink,
  looseText,
  neededText,
  PASSED,
  timeOf,
  UNDECIDED,
  type Result,
} from '../result.ts';
import { htmlText } from './html-text.ts';

const POLICY_ID = /^(MS|GWS)\.[A-Z\d]+\.\d+\.\d+/i;

const TENANTS = { SCUBAGEAR: 'Microsoft 365 tenant', SCUBAGOGGLES: 'Google Workspace' };

/** Early ScubaGoggles wrote each value of its test results as JSON of its own. */
const unquoted = looseText.transform((text) => text.replace(/^"(.*)"$/s, '$1'));
const flag = z.union([z.boolean(), z.stringbool()]);

const control = z.object({
  id: neededText.pipe(z.string().regex(POLICY_ID)),
  result: neededText,
  criticality: looseText,
  requirement: looseText,
  details: looseText,
});

const test = z.object({
  PolicyId: unquoted.pipe(z.string().regex(POLICY_ID)),
  RequirementMet: flag,
  NoSuchEvent: flag.nullish(),
  Criticality: unquoted,
  ReportDetails: unquoted,
});

const oneOrMany = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

const groups = oneOrMany(
  z.object({
    GroupName: looseText,
    GroupReferenceURL: looseText,
    Controls: oneOrMany(z.custom<JsonObject>((value) => value instanceof Object)),
  }),
);

const report = z.object({
  MetaData: z
    .object({
      TenantId: looseText,
      DisplayName: looseText,
      DomainName: looseText,
      TimestampZulu: looseText,
      TimeStampZulu: looseText,
    })
    .nullish(),
  // By product in ScubaResults, and bare in the report of one product.
  Results: z.preprocess(
    (value) =>
      Array.isArray(value) || (value instanceof Object && 'Controls' in value) ? { value } : value,
    z.record(z.string(), groups),
  ),
});

type Context = Pick<Result, 'account' | 'at'> & { group?: string; link?: string };

const NO_CONTEXT: Context = { account: undefined, at: undefined };

export function isScuba(record: JsonObject): boolean {
  return (
    ('Results' in record && ('MetaData' in record || 'ReportSummary' in record)) ||
    'PolicyId' in record ||
    'Control ID' in record ||
    ('criticality' in record && 'result' in record)
  );
}

/** A whole report, one of its controls, or one of the tests in TestResults.json. */
export function readScuba(record: JsonObject, lineOf: LineOf): Result[] {
  if ('Results' in record) return readReport(record, lineOf);
  return ['PolicyId' in record ? readTest(record) : readControl(record, NO_CONTEXT)];
}

function readReport(record: JsonObject, lineOf: LineOf): Result[] {
  const { MetaData: about, Results: products } = parseResult(report, record);
  // Early ScubaGoggles wrote Python's word for nothing.
  const first = (...texts: (string | undefined)[]): string =>
    texts.find((text) => text && text !== 'None') ?? '';
  const id = first(about?.TenantId, about?.DomainName);
  const whole = {
    account: id ? { id, name: first(about?.DisplayName, about?.DomainName) } : undefined,
    at: timeOf(first(about?.TimestampZulu, about?.TimeStampZulu)),
  };
  return Object.values(products)
    .flat()
    .flatMap(({ GroupName: group, GroupReferenceURL: link, Controls: controls }) =>
      controls.map((each) => {
        try {
          return readControl(each, { ...whole, group, link });
        } catch (error) {
          if (error instanceof BadResult) error.line = lineOf(each);
          throw error;
        }
      }),
    );
}

function readControl(record: JsonObject, context: Context): Result {
  const fields = Object.entries(record).map(([key, value]) => [
    key.toLowerCase().replace('control id', 'id'),
    value,
  ]);
  return resultOf(parseResult(control, Object.fromEntries(fields)), context);
}

function readTest(record: JsonObject): Result {
  const found = parseResult(test, record);
  const decided = found.RequirementMet ? 'Pass' : 'Fail';
  const isManual = found.NoSuchEvent || /not-implemented|3rd party/i.test(found.Criticality);
  const { PolicyId: id, Criticality: criticality, ReportDetails: details } = found;
  const result = isManual ? 'N/A' : decided;
  return resultOf({ id, result, criticality, requirement: '', details }, NO_CONTEXT);
}

function resultOf(found: z.infer<typeof control>, context: Context): Result {
  const platform = /^MS/i.test(found.id) ? 'SCUBAGEAR' : 'SCUBAGOGGLES';
  const name = context.account?.name || TENANTS[platform];
  const isRequired = /^shall/i.test(found.criticality);
  return {
    platform,
    account: context.account,
    at: context.at,
    check: found.id,
    priority: isRequired ? 2 : 3,
    describe: () => ({
      // Badges follow the requirement, in a block of their own.
      title: htmlText(found.requirement.replace(/<div.*/s, '')),
      description: `Policy ${found.id} of CISA’s SCuBA baseline${context.group ? `, under “${context.group}”` : ''}.`,
      why: `The baseline ${isRequired ? 'requires' : 'recommends'} it.`,
      steps: [
        `Follow the instructions under ${found.id} in the baseline’s Implementation section.`,
      ],
      link: firstLink([context.link ?? '']),
      benchmarks: [`CISA SCuBA: ${found.id}`],
    }),
    asset: {
      id: 'tenant',
      resource: context.account?.id ?? name,
      name,
      kind: 'Tenant',
      region: null,
    },
    evidence: htmlText(found.details),
    outcome: outcomeOf(found.result.toLowerCase()),
  };
}

function outcomeOf(result: string): Result['outcome'] {
  if (result === 'pass') return PASSED;
  // A warning is a "should" that is not met.
  if (result === 'fail' || result === 'warning') return FAILED;
  if (result === 'omitted' || result === 'incorrect result') return UNDECIDED.muted;
  return ['n/a', 'no events found', 'manual'].includes(result) ? UNDECIDED.manual : UNDECIDED.error;
}
