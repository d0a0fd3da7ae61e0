import { Field, Text } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  askAssistant,
  getAssistantModel,
  MODEL_PROVIDERS,
  removeAssistantModel,
  setAssistantModel,
  USUAL_BASE_URLS,
  type ModelProvider,
} from '../../../shared/contract/assistant.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { isUnencrypted } from '../../../shared/domain/server-address.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Choice } from '../../components/choice.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Panel, Row } from '../../components/layout.tsx';
import { ErrorNotice, Notice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PanelForm } from './panel-form.tsx';

type Model = RouteOutput<typeof getAssistantModel>['data'];

const PROVIDER_NAMES: Record<ModelProvider, string> = {
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  compatible: 'OpenAI-compatible, such as Ollama',
};

const modelForm = setAssistantModel.input.omit({ provider: true });

export function AssistantTab(): ReactElement {
  const { company } = useSession();
  const query = useCompanyQuery(getAssistantModel, {});
  if (!query.data) return <Pending label="Loading the assistant’s settings" queries={[query]} />;
  const model = query.data.data;
  return (
    <>
      <Panel title="Model">
        <Text>
          {model
            ? `The Virtual CSO answers with ${model.model}${model.borrowedFrom ? `, as set in ${model.borrowedFrom}` : ''}.`
            : 'No model is in use. The Virtual CSO answers the common questions from your data.'}
        </Text>
        {company.isSample ? (
          <Muted>Choose a model in your own company, and it is used here too.</Muted>
        ) : (
          <ModelForm key={String(model === null)} saved={model} />
        )}
      </Panel>
      <Panel title="What leaves this machine">
        <WhatLeaves model={model} />
      </Panel>
    </>
  );
}

function ModelForm({ saved }: { saved: Model }): ReactElement {
  const { notify } = useNotify();
  const [provider, setProvider] = useState(saved?.provider ?? 'anthropic');
  const form = useForm(modelForm, {
    model: saved?.model ?? '',
    baseUrl: saved?.baseUrl ?? USUAL_BASE_URLS[provider],
    apiKey: '',
    waitSeconds: String(saved?.waitSeconds ?? 60),
  });
  const outcome = (message: string): Parameters<typeof useCompanyMutation>[1] => ({
    refreshes: [getAssistantModel],
    onSuccess: () => {
      form.field('apiKey').onChange('');
      notify('success', message);
    },
    onError: form.fail,
  });
  const save = useCompanyMutation(setAssistantModel, outcome('The model is saved.'));
  const remove = useCompanyMutation(
    removeAssistantModel,
    outcome('The model and its key are removed.'),
  );
  const keepsKey = saved?.hasKey && saved.baseUrl === form.values.baseUrl;
  return (
    <PanelForm
      busy={save.isPending}
      error={form.error}
      onSubmit={form.submit((values) => save.mutate({ ...values, provider }))}
      actions={
        saved && (
          <BusyButton busy={remove.isPending} onClick={() => remove.mutate({})}>
            Use no model
          </BusyButton>
        )
      }
    >
      <Field label="Provider">
        <Choice
          value={provider}
          options={MODEL_PROVIDERS}
          label={(each) => PROVIDER_NAMES[each]}
          onChange={(each) => {
            setProvider(each);
            form.field('baseUrl').onChange(USUAL_BASE_URLS[each]);
          }}
        />
      </Field>
      <TextField
        label="Model"
        hint="Its id at the provider. It must be able to call tools."
        {...form.field('model')}
      />
      <TextField
        label="Address"
        hint="As the Parapet server reaches it."
        {...form.field('baseUrl')}
      />
      <TextField
        label={provider === 'compatible' ? 'API key (optional)' : 'API key'}
        type="password"
        hint={
          keepsKey
            ? 'Leave it empty to keep the saved key.'
            : 'It is kept encrypted, and never shown again.'
        }
        {...form.field('apiKey')}
      />
      <TextField label="Seconds of silence before giving up" {...form.field('waitSeconds')} />
    </PanelForm>
  );
}

function WhatLeaves({ model }: { model: Model }): ReactElement {
  const test = useCompanyMutation(askAssistant);
  const sent =
    'the conversation, and whatever the model looks up in this company: grades, findings and their evidence, asset names and settings, people’s names, addresses and risk, and ransomware alerts';
  return (
    <>
      <Text>
        {model
          ? `When someone asks a question, ${new URL(model.baseUrl).host} is sent ${sent}.`
          : `Nothing, while no model is in use. With one, each question sends it ${sent}.`}
      </Text>
      <Muted>
        Credentials of connected accounts are never sent. The model can read one company, and can
        change nothing. Parapet stores no conversation.
      </Muted>
      {model && isUnencrypted(model.baseUrl) && (
        <Notice intent="warning" title="This address is not encrypted.">
          Others on the network could read what is sent, and the key.
        </Notice>
      )}
      {model && (
        <Row>
          <BusyButton
            busy={test.isPending}
            onClick={() =>
              test.mutate({ messages: [{ role: 'user', content: 'Reply with one word: ready.' }] })
            }
          >
            Send a test question
          </BusyButton>
        </Row>
      )}
      {model && test.data && <Notice intent="success" title={`${test.data.model} answered.`} />}
      {model && <ErrorNotice error={test.error} />}
    </>
  );
}
