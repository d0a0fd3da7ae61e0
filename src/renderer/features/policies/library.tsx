import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  createPolicy,
  listPolicies,
  listPolicyTemplates,
} from '../../../shared/contract/policies.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Heading, Muted, Row, Stack, Surface } from '../../components/layout.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { PolicyText } from './policy-text.tsx';
import { POLICY_READS } from './reads.ts';

const useStyles = makeStyles({
  grid: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(300px, 100%), 1fr))',
    gap: tokens.spacingHorizontalM,
  },
  card: { display: 'grid', gridTemplateRows: 'auto 1fr auto', gap: tokens.spacingVerticalS },
});

export function Library(): ReactElement {
  const styles = useStyles();
  const { params, push } = useUrlState();
  const { notifyError: onError } = useNotify();
  const templates = useCompanyQuery(listPolicyTemplates, {});
  const policies = useCompanyQuery(listPolicies, {});
  const create = useCompanyMutation(createPolicy, {
    refreshes: POLICY_READS,
    onError,
    onSuccess: ({ id }) => push({ tab: null, template: null, policy: id }),
  });
  if (!templates.data || !policies.data)
    return <Pending label="Loading the library" queries={[templates, policies]} />;
  const used = new Set(
    policies.data.data
      .filter(({ status }) => status !== 'ARCHIVED')
      .map(({ templateKey }) => templateKey),
  );
  const shown = templates.data.data.find(({ key }) => key === params.get('template'));
  return (
    <Stack gap="m">
      <Muted>
        These templates were written by a model, and are not legal advice. Each commits you to
        periods and duties: change any that your company will not keep, or that your laws set
        differently.
      </Muted>
      <div className={styles.grid}>
        {templates.data.data.map(({ key, title, summary }) => (
          <Surface key={key} className={styles.card}>
            <Heading>{title}</Heading>
            <span>{summary}</span>
            <Row spread>
              <Button
                size="small"
                aria-label={`Preview ${title}`}
                onClick={() => push({ template: key })}
              >
                Preview
              </Button>
              {used.has(key) && <Tag tone="success">In use</Tag>}
            </Row>
          </Surface>
        ))}
      </div>
      {shown && (
        <SideDrawer
          title={shown.title}
          width={760}
          onClose={() => push({ template: null })}
          actions={
            <SubscribedButton
              appearance="primary"
              busy={create.isPending}
              onClick={() =>
                create.mutate({ title: shown.title, body: shown.body, templateKey: shown.key })
              }
            >
              Use this template
            </SubscribedButton>
          }
        >
          <PolicyText markdown={shown.body} />
        </SideDrawer>
      )}
    </Stack>
  );
}
