import { Button, Field, makeStyles, Text, tokens } from '@fluentui/react-components';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { getRemediation, type FixSnippet } from '../../../shared/contract/remediation.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Choice } from '../../components/choice.tsx';
import { number } from '../../components/format.ts';
import { Section, Stack } from '../../components/layout.tsx';
import { ExternalLink } from '../../components/links.tsx';
import { Modal } from '../../components/overlays.tsx';
import { Loading, Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { CodeBlock } from './code-block.tsx';
import { RemediationFeedback } from './remediation-feedback.tsx';
import { VerifyButton } from './verify-button.tsx';

type Fix = RouteOutput<typeof getRemediation>['fixes'][number];

const TOOLS: Record<FixSnippet['tool'], string> = {
  cli: 'Command line',
  terraform: 'Terraform',
  nginx: 'nginx',
  apache: 'Apache',
  caddy: 'Caddy',
};

const useStyles = makeStyles({
  steps: {
    display: 'grid',
    gap: tokens.spacingVerticalXS,
    margin: 0,
    paddingLeft: tokens.spacingHorizontalXL,
    overflowWrap: 'anywhere',
  },
  fix: { overflowWrap: 'anywhere' },
  select: { '& select': { width: '100%', textOverflow: 'ellipsis' }, minWidth: 0 },
});

export function RemediationDialog({
  opportunity,
  externalId,
  onClose,
}: {
  opportunity: Opportunity;
  externalId: string | undefined;
  onClose: () => void;
}): ReactElement {
  const styles = useStyles();
  const { rule_code: ruleCode, integration_id: integrationId } = opportunity;
  const { data, error } = useCompanyQuery(getRemediation, { ruleCode, integrationId, externalId });
  const { notifyError } = useNotify();
  const giveUp = useEffectEvent((cause: Error) => {
    notifyError(cause);
    onClose();
  });
  useEffect(() => {
    if (error && !data) giveUp(error);
  }, [error, data]);
  return (
    <Modal
      title={`Fix: ${opportunity.rule_display_name}`}
      width={760}
      onClose={onClose}
      actions={
        <>
          {data && <RemediationFeedback opportunity={opportunity} remediation={data.remediation} />}
          <Button onClick={onClose}>Done</Button>
          <VerifyButton appearance="primary" opportunity={opportunity} externalId={externalId} />
        </>
      }
    >
      {data ? (
        <>
          {opportunity.label === 'Closed' && (
            <Notice intent="success" title="This opportunity is closed.">
              Every asset passes or is exempted.
            </Notice>
          )}
          <Section title="Before you start">{data.guide}</Section>
          <Section title="Steps">
            <ol className={styles.steps}>
              {data.remediation.instruction.steps.map((step, place) => (
                <li key={place}>{step}</li>
              ))}
            </ol>

            <div>
              <ExternalLink href={data.remediation.instruction.link}>
                Read the provider&apos;s guide
              </ExternalLink>
            </div>
          </Section>
          <AssetFixes fixes={data.fixes} failing={externalId ? 1 : opportunity.counts.failing} />
        </>
      ) : (
        <Loading label="Loading the fix" />
      )}
    </Modal>
  );
}

function AssetFixes({ fixes, failing }: { fixes: Fix[]; failing: number }): ReactElement | null {
  const styles = useStyles();
  const [chosenId, setChosenId] = useState<string>();
  const fix = fixes.find(({ externalId }) => externalId === chosenId) ?? fixes[0];
  if (!fix) return null;
  const names = new Map(fixes.map((one) => [one.externalId, nameOf(one)]));
  return (
    <Section title={fixes.length === 1 ? `For ${nameOf(fix)}` : 'For each failing asset'}>
      <Stack gap="s" className={styles.fix}>
        {fixes.length > 1 && (
          <Field
            hint={
              failing > fixes.length
                ? `The first ${fixes.length} of ${number(failing)}. For another, open the asset and choose Fix It.`
                : undefined
            }
          >
            <Choice
              aria-label="Asset"
              className={styles.select}
              value={fix.externalId}
              options={[...names.keys()]}
              label={(id) => names.get(id) ?? id}
              onChange={setChosenId}
            />
          </Field>
        )}
        <Text>{fix.evidence}</Text>
        {fix.snippets.map(({ tool, code }) => (
          <CodeBlock key={code} label={TOOLS[tool]} code={code} />
        ))}
      </Stack>
    </Section>
  );
}

function nameOf({ name, region }: Fix): string {
  return region && region !== name ? `${name} in ${region}` : name;
}
