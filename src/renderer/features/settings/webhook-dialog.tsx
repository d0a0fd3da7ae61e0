import { Text } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  addWebhook,
  changeWebhook,
  EVENT_LABELS,
  listWebhooks,
  WEBHOOK_EVENTS,
  webhookChoices,
  type Webhook,
  type WebhookEvent,
} from '../../../shared/contract/webhooks.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { CheckGroup } from '../../components/check-group.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Stack } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';

const USUAL_EVENTS: WebhookEvent[] = ['findings.urgent', 'ransomware.alert', 'connection.broken'];

/** Adds a webhook, or changes the one that is given. */
export function WebhookDialog({
  webhook,
  onAdded,
  onClose,
}: {
  webhook?: Webhook;
  onAdded: (secret: string) => void;
  onClose: () => void;
}): ReactElement {
  const [events, setEvents] = useState(webhook?.events ?? USUAL_EVENTS);
  const form = useForm(addWebhook.input.omit({ events: true }), {
    name: webhook?.name ?? '',
    url: '',
  });
  const saving = { refreshes: [listWebhooks], onError: form.fail };
  const change = useCompanyMutation(changeWebhook, { ...saving, onSuccess: onClose });
  const add = useCompanyMutation(addWebhook, {
    ...saving,
    onSuccess: ({ secret }) => {
      onClose();
      onAdded(secret);
    },
  });
  const submit = webhook
    ? form.submitPart(webhookChoices.pick({ name: true }), ({ name }) =>
        change.mutate({ id: webhook.id, name, events }),
      )
    : form.submit((values) => add.mutate({ ...values, events }));
  const isPlain = /^\s*http:/i.test(form.values.url);
  return (
    <FormDialog
      title={webhook ? 'Edit webhook' : 'Add webhook'}
      width={472}
      submitLabel={webhook ? 'Save' : 'Add'}
      busy={add.isPending || change.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={submit}
    >
      <TextField label="Name" hint="What receives it, such as Tickets." {...form.field('name')} />
      {webhook ? (
        <Muted>It goes to {webhook.origin}. For another address or secret, add a new one.</Muted>
      ) : (
        <TextField
          label="Address"
          placeholder="https://"
          hint={
            isPlain
              ? 'With http://, anyone on the way can read your findings.'
              : 'Only its host is shown afterwards, since the rest may hold a token.'
          }
          {...form.field('url')}
        />
      )}
      <Stack gap="xs">
        <Text aria-hidden>Events</Text>
        <CheckGroup
          label="Events"
          options={WEBHOOK_EVENTS.map((value) => ({ value, label: EVENT_LABELS[value] }))}
          chosen={events}
          onChange={setEvents}
        />
      </Stack>
    </FormDialog>
  );
}
