import { Field, makeStyles, Textarea, tokens } from '@fluentui/react-components';
import { useDeferredValue, useEffect, useRef, useState, type ReactElement } from 'react';
import { useBlocker } from 'react-router-dom';
import {
  createPolicy,
  getPolicy,
  policyText,
  savePolicyDraft,
  type PolicyDetail,
} from '../../../shared/contract/policies.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { PolicyText } from './policy-text.tsx';
import { POLICY_READS } from './reads.ts';

const OUTLINE = {
  title: '',
  body: '## Purpose\n\n## Who it covers\n\n## Rules\n\n## Exceptions\n',
};

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(420px, 100%), 1fr))',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
  },
  source: {
    height: 'max(280px, 100dvh - 360px)',
    maxHeight: 'none',
    fontFamily: tokens.fontFamilyMonospace,
  },
  preview: { maxHeight: 'max(360px, 100dvh - 236px)', overflowY: 'auto' },
});

/** The id `new` starts a policy from an outline. */
export function PolicyEditor({ id }: { id: string }): ReactElement {
  const query = useCompanyQuery(getPolicy, { id }, { enabled: id !== 'new' });
  if (id !== 'new' && !query.data) return <Pending label="Loading the policy" queries={[query]} />;
  return <Editor policy={query.data} />;
}

function Editor({ policy }: { policy: PolicyDetail | undefined }): ReactElement {
  const styles = useStyles();
  const { replace, searchWith } = useUrlState();
  // As it was opened: a refetch must not move the revision under the text being typed.
  const [opened] = useState(policy);
  const { title, body } = opened ?? OUTLINE;
  const form = useForm(policyText, { title, body });
  const isChanged = form.values.title !== title || form.values.body !== body;
  const isSaved = useRef(false);
  const blocker = useBlocker(
    ({ nextLocation }) =>
      isChanged && !isSaved.current && !new URLSearchParams(nextLocation.search).has('edit'),
  );
  useEffect(() => {
    // The desktop window would refuse to close, without asking.
    if (!isChanged || window.parapet) return undefined;
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [isChanged]);

  function finish(id: string | undefined): void {
    isSaved.current = true;
    replace({ edit: null, policy: id ?? null });
  }

  const outcome = { refreshes: POLICY_READS, onError: form.fail };
  const create = useCompanyMutation(createPolicy, {
    ...outcome,
    onSuccess: ({ id }) => finish(id),
  });
  const save = useCompanyMutation(savePolicyDraft, {
    ...outcome,
    onSuccess: () => finish(opened?.id),
  });
  const busy = create.isPending || save.isPending;
  const { error, onChange, ...source } = form.field('body');
  const previewed = useDeferredValue(form.values.body);
  const refusal = policyText.shape.body.safeParse(previewed).error?.issues[0]?.message;
  return (
    <PlainForm
      busy={busy}
      onSubmit={form.submit((text) =>
        opened
          ? save.mutate({ ...text, id: opened.id, revision: opened.revision })
          : create.mutate(text),
      )}
    >
      <Stack gap="m">
        <Row wrap gap="m">
          <BusyButton type="submit" appearance="primary" busy={busy}>
            Save draft
          </BusyButton>
          <AppLink to={{ search: searchWith({ edit: null }) }}>Cancel</AppLink>
          <Muted>Readers see nothing of it until you publish.</Muted>
        </Row>
        <ErrorNotice error={form.error} />
        <div className={styles.columns}>
          <Panel title={opened ? 'Edit policy' : 'New policy'}>
            <TextField label="Title" {...form.field('title')} />
            <Field
              label="Text"
              hint={
                error
                  ? undefined
                  : 'Markdown: ## heading, - list, 1. steps, **bold**, [link](https://…), | table |'
              }
              validationMessage={error}
            >
              <Textarea
                {...source}
                textarea={{ className: styles.source }}
                onChange={(_, { value }) => onChange(value)}
              />
            </Field>
          </Panel>
          <Panel title="Preview">
            <div className={styles.preview}>
              {refusal ? <Muted>{refusal}</Muted> : <PolicyText markdown={previewed} />}
            </div>
          </Panel>
        </div>
      </Stack>
      {blocker.state === 'blocked' && (
        <FormDialog
          title="Discard your changes?"
          width={472}
          submitLabel="Discard"
          busy={false}
          error={null}
          onSubmit={() => blocker.proceed()}
          onClose={() => blocker.reset()}
        >
          <div>What you typed has not been saved.</div>
        </FormDialog>
      )}
    </PlainForm>
  );
}

function askFirst(event: Event): void {
  event.preventDefault();
}
