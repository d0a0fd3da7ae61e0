import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { RouteInput } from '../../../shared/contract/route.ts';
import {
  DELIVERIES_SHOWN,
  EVENT_LABELS,
  listWebhookDeliveries,
  listWebhooks,
  resendWebhookDelivery,
  type testWebhook,
  type Webhook,
  type WebhookDelivery,
} from '../../../shared/contract/webhooks.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted } from '../../components/layout.tsx';
import { Modal, SideDrawer } from '../../components/overlays.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

export const REFRESH_MS = 10_000;

export function DeliveryTag({
  delivery: { status, outcome },
}: {
  delivery: Pick<WebhookDelivery, 'status' | 'outcome'>;
}): ReactElement {
  if (status === 'delivered') return <Tag tone="success">Delivered</Tag>;
  if (status === 'failed') return <Tag tone="danger">Failed</Tag>;
  return outcome === null ? <Tag tone="neutral">Queued</Tag> : <Tag tone="warning">Retrying</Tag>;
}

/** Sends at once, and tells how the receiver answered. */
export function SendButton({
  route,
  input,
  label,
  children,
}: {
  route: typeof testWebhook | typeof resendWebhookDelivery;
  input: RouteInput<typeof testWebhook | typeof resendWebhookDelivery>;
  label: string;
  children: string;
}): ReactElement {
  const { notify, notifyError } = useNotify();
  const send = useCompanyMutation(route, {
    refreshes: [listWebhooks, listWebhookDeliveries],
    onError: notifyError,
    onSuccess: ({ status, outcome }) =>
      status === 'delivered'
        ? notify('success', 'It was delivered.', outcome ?? undefined)
        : notify('error', 'It was not delivered.', outcome ?? undefined),
  });
  return (
    <BusyButton
      size="small"
      aria-label={label}
      busy={send.isPending}
      onClick={() => send.mutate(input)}
    >
      {children}
    </BusyButton>
  );
}

export function DeliveriesDrawer({
  webhook: { id, name, origin },
  onClose,
}: {
  webhook: Webhook;
  onClose: () => void;
}): ReactElement {
  const { params, replace } = useUrlState();
  const onlyFailed = params.has('failed');
  const deliveries = useCompanyQuery(
    listWebhookDeliveries,
    { id, status: onlyFailed ? 'failed' : undefined },
    { staleTime: 0, refetchInterval: REFRESH_MS },
  );
  const [shown, setShown] = useState<WebhookDelivery>();
  return (
    <SideDrawer
      title={`Deliveries of ${name}`}
      width={640}
      summary={
        <Muted>
          The latest {DELIVERIES_SHOWN} to {origin}
        </Muted>
      }
      onClose={onClose}
    >
      <Checkbox
        label="Only those that failed"
        checked={onlyFailed}
        onChange={(_, { checked }) => replace({ failed: checked ? '1' : null })}
      />
      {deliveries.data ? (
        <ItemList
          label="Deliveries"
          items={deliveries.data.data}
          empty={onlyFailed ? 'None has failed.' : 'Nothing has been sent yet. Try Send test.'}
        >
          {(delivery) => (
            <DeliveryItem
              key={delivery.deliveryId}
              webhookId={id}
              delivery={delivery}
              onShow={() => setShown(delivery)}
            />
          )}
        </ItemList>
      ) : (
        <Pending label="Loading deliveries" queries={[deliveries]} />
      )}
      {shown && (
        <Modal title={EVENT_LABELS[shown.event]} width={640} onClose={() => setShown(undefined)}>
          <Muted>webhook-id: {shown.deliveryId}</Muted>
          <SecretText label="body" text={JSON.stringify(JSON.parse(shown.body), null, 2)} />
        </Modal>
      )}
    </SideDrawer>
  );
}

function DeliveryItem({
  webhookId,
  delivery,
  onShow,
}: {
  webhookId: string;
  delivery: WebhookDelivery;
  onShow: () => void;
}): ReactElement {
  const { deliveryId, event, attempts, outcome, createdAt, nextAttemptAt } = delivery;
  const which = `${EVENT_LABELS[event]}, ${dateTime(createdAt)}`;
  return (
    <Item
      title={EVENT_LABELS[event]}
      tags={<DeliveryTag delivery={delivery} />}
      detail={
        <>
          {dateTime(createdAt)} · {counted(attempts, 'attempt')}
          <br />
          {outcome}
          {outcome && nextAttemptAt && ` Next attempt: ${dateTime(nextAttemptAt)}.`}
        </>
      }
    >
      <Button size="small" aria-label={`Body of ${which}`} onClick={onShow}>
        Body
      </Button>
      <SendButton
        route={resendWebhookDelivery}
        input={{ id: webhookId, deliveryId }}
        label={`Resend ${which}`}
      >
        Resend
      </SendButton>
    </Item>
  );
}
