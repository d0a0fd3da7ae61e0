import type { TruthRow } from './moto.ts';

/** The rows of the truth that a scan did not give exactly, described for a failure message. */
export function wrongRows(
  truth: TruthRow[],
  findings: { rule: string; resource: string; region: string | null; verdict: string }[],
) {
  const keyOf = ({ rule, resource, region }: (typeof findings)[number]) =>
    `${rule} ${resource} ${region}`;
  const given = Map.groupBy(findings, keyOf);
  return truth.flatMap((row) => {
    const verdicts =
      given
        .get(keyOf(row))
        ?.map(({ verdict }) => verdict)
        .join(' and ') ?? 'none';
    return verdicts === row.verdict
      ? []
      : [`${keyOf(row)}: expected ${row.verdict}, got ${verdicts}`];
  });
}
