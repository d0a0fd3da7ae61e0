import { Button } from '@fluentui/react-components';
import { PlugConnectedRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  deleteWebhook,
  EVENT_LABELS,
  listWebhooks,
  testWebhook,
  type Webhook,
} from '../../../shared/contract/webhooks.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { Item } from '../../components/item-list.tsx';
import { Muted, Panel, Rows } from '../../components/layout.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ShownOnce } from './password-dialog.tsx';
import { DeliveriesDrawer, DeliveryTag, REFRESH_MS, SendButton } from './webhook-deliveries.tsx';
import { WebhookDialog } from './webhook-dialog.tsx';

export function WebhooksTab(): ReactElement {
  const { isSample } = useSession().company;
  const { params, push, replace } = useUrlState();
  const webhooks = useCompanyQuery(listWebhooks, {}, { staleTime: 0, refetchInterval: REFRESH_MS });
  const [editing, setEditing] = useState<Webhook | 'new'>();
  const [secret, setSecret] = useState<string>();
  if (!webhooks.data) return <Pending label="Loading webhooks" queries={[webhooks]} />;
  const all = webhooks.data.data;
  const opened = all.find(({ id }) => id === params.get('webhook'));
  const add = !isSample && (
    <SubscribedButton onClick={() => setEditing('new')}>Add webhook</SubscribedButton>
  );
  return (
    <Panel title="Webhooks" aside={add}>
      {all.length === 0 ? (
        <EmptyState
          icon={PlugConnectedRegular}
          title={isSample ? 'The sample company sends no webhooks' : 'No webhooks yet'}
          detail={`${isSample ? 'In a company of your own, add' : 'Add'} one to tell a ticket system, a SIEM or an automation of urgent findings, fixes, ransomware alerts and scans.`}
        />
      ) : (
        <>
          <Muted>Each event is a signed POST, tried again for about a day if it fails.</Muted>
          <Rows label="Webhooks">
            {all.map((webhook) => (
              <WebhookItem
                key={webhook.id}
                webhook={webhook}
                onEdit={() => setEditing(webhook)}
                onOpen={() => push({ webhook: webhook.id })}
              />
            ))}
          </Rows>
        </>
      )}
      {editing && (
        <WebhookDialog
          webhook={editing === 'new' ? undefined : editing}
          onClose={() => setEditing(undefined)}
          onAdded={setSecret}
        />
      )}
      {secret !== undefined && (
        <ShownOnce title="The signing secret" onClose={() => setSecret(undefined)}>
          <div>
            Copy it now: it is not shown again. With it, any Standard Webhooks library can check
            that a delivery came from Parapet.
          </div>
          <SecretText label="secret" text={secret} />
        </ShownOnce>
      )}
      {opened && (
        <DeliveriesDrawer
          webhook={opened}
          onClose={() => replace({ webhook: null, failed: null })}
        />
      )}
    </Panel>
  );
}

function WebhookItem({
  webhook: { id, name, origin, events, provider, last },
  onEdit,
  onOpen,
}: {
  webhook: Webhook;
  onEdit: () => void;
  onOpen: () => void;
}): ReactElement {
  return (
    <Item
      title={name}
      tags={last && <DeliveryTag delivery={last} />}
      detail={
        <>
          {origin}
          {provider !== null && ` · added by ${provider}`}
          {' · '}
          {last ? (
            <>
              last event <TimeAgo time={last.createdAt} />
            </>
          ) : (
            'nothing sent yet'
          )}
          <br />
          {events.map((event) => EVENT_LABELS[event]).join(', ')}
        </>
      }
    >
      <SendButton route={testWebhook} input={{ id }} label={`Send test to ${name}`}>
        Send test
      </SendButton>
      <Button size="small" aria-label={`Deliveries of ${name}`} onClick={onOpen}>
        Deliveries
      </Button>
      <Button size="small" aria-label={`Edit ${name}`} onClick={onEdit}>
        Edit
      </Button>
      <ConfirmButton
        verb="Delete"
        subject={name}
        route={deleteWebhook}
        input={{ id }}
        refreshes={[listWebhooks]}
      >
        Nothing more is sent to {origin}, not even what is waiting to be tried again.
      </ConfirmButton>
    </Item>
  );
}
