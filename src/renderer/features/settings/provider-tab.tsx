import type { ReactElement } from 'react';
import {
  acceptProvider,
  declineProvider,
  endManagement,
  listProviderInvites,
  type ProviderInvite,
} from '../../../shared/contract/providers.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Stack } from '../../components/layout.tsx';
import { ProviderApplication } from '../../components/provider-application.tsx';
import { Pending } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function ProviderTab(): ReactElement {
  return (
    <Stack gap="m">
      <OwnProviders />
      <ProviderApplication />
    </Stack>
  );
}

function OwnProviders(): ReactElement {
  const { name } = useSession().company;
  const query = useCompanyQuery(listProviderInvites, {}, { staleTime: 0 });
  return (
    <Panel title="Your service providers">
      {query.data ? (
        <ItemList
          label="Service providers"
          items={query.data.received}
          empty={`No provider manages ${name}. An invite from one would appear here.`}
        >
          {(link) =>
            link.status === 'accepted' ? (
              <Provider key={link.id} link={link} />
            ) : (
              <Offer key={link.id} link={link} />
            )
          }
        </ItemList>
      ) : (
        <Pending label="Loading providers" queries={[query]} />
      )}
    </Panel>
  );
}

function Provider({ link: { id, providerName } }: { link: ProviderInvite }): ReactElement {
  const { name } = useSession().company;
  const { notify } = useNotify();
  return (
    <Item title={providerName} detail={`Their admins act as admins of ${name}.`}>
      <ConfirmButton
        verb="Remove"
        subject={providerName}
        route={endManagement}
        input={{ inviteId: id }}
        refreshes={[listProviderInvites]}
        onDone={() => notify('success', `${providerName} no longer has access.`)}
      >
        Their access ends at once, in open windows too. Your accounts, findings and exemptions stay.
        To come back, they must invite you again.
      </ConfirmButton>
    </Item>
  );
}

function Offer({ link }: { link: ProviderInvite }): ReactElement {
  const { notify, notifyError } = useNotify();
  const answered = (verb: string): Parameters<typeof useCompanyMutation>[1] => ({
    refreshes: [listProviderInvites],
    onSuccess: () => notify('success', `You have ${verb} this invite.`),
    onError: notifyError,
  });
  const accept = useCompanyMutation(acceptProvider, answered('accepted'));
  const decline = useCompanyMutation(declineProvider, answered('declined'));
  const input = { inviteId: link.id };
  const now = useNow();
  const isExpired = link.expiresAt !== null && Date.parse(link.expiresAt) <= now;
  return (
    <Item
      title={link.providerName}
      tags={<Tag tone={isExpired ? 'warning' : 'brand'}>{isExpired ? 'Expired' : 'Invite'}</Tag>}
      detail={
        isExpired
          ? 'Ask them to send it again.'
          : `Asked on ${dateTime(link.sentAt)}. If you accept, their admins can see all your findings, and connect, scan and exempt.`
      }
    >
      {!isExpired && (
        <BusyButton
          size="small"
          appearance="primary"
          busy={accept.isPending}
          onClick={() => accept.mutate(input)}
        >
          Accept
        </BusyButton>
      )}
      <BusyButton size="small" busy={decline.isPending} onClick={() => decline.mutate(input)}>
        Decline
      </BusyButton>
    </Item>
  );
}
