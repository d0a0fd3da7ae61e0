import { PLATFORM_NAMES } from '../domain/platform.ts';
import type { ExportFinding, ExportGroup, ExportReport, ExportRule } from './model.ts';
import { exemptionOf, findingArray, gapInWords, guideLink, openAt, summaryOf } from './parts.ts';

const SCHEMA =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

const LEVELS = { 1: 'error', 2: 'warning', 3: 'note' };

/** On the scale of 0 to 10 that code-scanning services sort by: high, medium, low. */
const SECURITY_SEVERITIES = { 1: '8.0', 2: '5.0', 3: '2.0' };

/** Passes are only counted, because many viewers show every result as an alert. */
export async function* writeSarif(report: ExportReport): AsyncGenerator<string> {
  const rules = [...new Map(report.groups.map(({ rule }) => [rule.code, rule])).values()];
  const places = new Map(rules.map(({ code }, place) => [code, place]));
  const troubles = report.accounts.flatMap(({ platform, name, gap }) =>
    gap ? `${PLATFORM_NAMES[platform]} account ${name} was not read. ${gapInWords(gap)}` : [],
  );
  const run = {
    tool: { driver: { name: 'Parapet', version: report.version, rules: rules.map(describeRule) } },
    invocations: [
      {
        executionSuccessful: troubles.length === 0,
        toolExecutionNotifications: troubles.map((text) => ({
          level: 'error',
          message: plain(text),
        })),
      },
    ],
    properties: summaryOf(report),
  };
  yield `${openAt({ $schema: SCHEMA, version: '2.1.0' }, 'runs')}[${openAt(run, 'results')}`;
  yield* findingArray(report, 'all but passes', (finding, group) => ({
    ruleId: group.rule.code,
    ruleIndex: places.get(group.rule.code),
    ...resultOf(finding, group),
  }));
  yield '\n}]\n}\n';
}

/** Even in SARIF's plain text, `{0}` is a placeholder and `[a](b)` a link. */
function plain(text: string): { text: string } {
  const doubled = text.replaceAll(/[{}]/g, '$&$&');
  return { text: doubled.includes('](') ? doubled.replaceAll(/[\\[\]]/g, '\\$&') : doubled };
}

function describeRule(rule: ExportRule): object {
  const steps = rule.steps.map((step, place) => `${place + 1}. ${step}`);
  return {
    id: rule.code,
    shortDescription: plain(rule.title),
    fullDescription: plain(rule.description || rule.title),
    help: plain([rule.why, ...steps].join('\n').trim() || rule.title),
    helpUri: guideLink(rule.link),
    defaultConfiguration: { level: LEVELS[rule.priority] },
    properties: {
      tags: [...new Set(['security', ...rule.benchmarks])],
      'security-severity': SECURITY_SEVERITIES[rule.priority],
    },
  };
}

function resultOf(finding: ExportFinding, { account, rule }: ExportGroup): object {
  const { name, resource, region, gap, exposure, exemption } = finding;
  const isFailing = finding.verdict === 'fail';
  const unread = gap && `${isFailing ? 'Not checked again' : 'Not checked'}: ${gapInWords(gap)}`;
  // There is no file, but code-scanning services refuse a result without one.
  const uri = [account.platform.toLowerCase(), account.id, finding.externalId]
    .map((part) => encodeURIComponent(part.toWellFormed()))
    .join('/');
  return {
    kind: isFailing ? 'fail' : 'open',
    level: isFailing ? LEVELS[rule.priority] : 'none',
    message: plain([`${name}:`, isFailing && finding.evidence, unread].filter(Boolean).join(' ')),
    locations: [
      {
        physicalLocation: { artifactLocation: { uri } },
        logicalLocations: [{ name, fullyQualifiedName: resource, kind: 'resource' }],
      },
    ],
    partialFingerprints: { 'parapetFinding/v1': finding.id },
    suppressions: exemption
      ? [{ kind: 'external', status: 'accepted', justification: exemption.reason }]
      : [],
    properties: {
      platform: account.platform,
      account: account.id,
      region,
      exposure,
      gap,
      exemption: exemptionOf(finding),
    },
  };
}
