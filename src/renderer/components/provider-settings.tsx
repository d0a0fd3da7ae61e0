import type { ReactElement } from 'react';
import { getCompany } from '../../shared/contract/company.ts';
import {
  acceptProvider,
  applyAsProvider,
  declineProvider,
  endManagement,
  listProviderInvites,
  type ProviderInvite,
} from '../../shared/contract/providers.ts';
import { refreshSession } from '../api/active-company.ts';
import { useCompanyMutation, useCompanyQuery } from '../api/company-data.ts';
import { useSession } from '../api/session.ts';
import { Tag } from './badges.tsx';
import { BusyButton, SubscribedButton } from './buttons.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { TextAreaField, useForm } from './form.tsx';
import { dateTime } from './format.ts';
import { Item, ItemList } from './item-list.tsx';
import { Muted, Panel, Row, Stack } from './layout.tsx';
import { AppLink } from './links.tsx';
import { ErrorNotice, Notice, Pending } from './states.tsx';
import { useNow } from './time-ago.tsx';
import { useNotify } from './use-notify.tsx';

export function ProviderSettings(): ReactElement {
  return (
    <Stack gap="m">
      <OwnProviders />
      <ProviderApplication />
    </Stack>
  );
}

export function ProviderApplication(): ReactElement {
  const { company, seesSecurity } = useSession();
  const status = company.providerApplication;
  return (
    <Panel
      title="Manage other companies"
      aside={status === 'approved' && <Tag tone="success">Approved</Tag>}
    >
      <div>
        A service provider sees all its clients in one portfolio, and its admins work inside each of
        them as admins. A client can end that at any time.
      </div>
      {status === 'pending' && (
        <Notice intent="info" title="Your application is waiting for this server's operator.">
          You will be notified of the decision.
        </Notice>
      )}
      {status === 'denied' && (
        <Notice intent="warning" title="This server's operator denied the application.">
          You can apply again, with a note.
        </Notice>
      )}
      {!seesSecurity && <Muted>The Training plan does not include this.</Muted>}
      {seesSecurity && status === 'approved' && (
        <Row>
          <AppLink to="/companies">Open the portfolio</AppLink>
        </Row>
      )}
      {seesSecurity && (status === null || status === 'denied') && <ApplicationForm />}
    </Panel>
  );
}

function ApplicationForm(): ReactElement {
  const { member, company } = useSession();
  const { notify } = useNotify();
  const form = useForm(applyAsProvider.input, { note: '' });
  const apply = useCompanyMutation(applyAsProvider, {
    refreshes: [getCompany],
    onSuccess: ({ status }) => {
      if (status === 'approved') notify('success', `${company.name} is now a service provider.`);
      void refreshSession();
    },
    onError: form.fail,
  });
  return (
    <>
      {!member.isOperator && (
        <TextAreaField label="Note for this server's operator (optional)" {...form.field('note')} />
      )}
      <ErrorNotice error={form.error} />
      <Row>
        <SubscribedButton
          appearance="primary"
          busy={apply.isPending}
          onClick={form.submit(apply.mutate)}
        >
          Apply as a service provider
        </SubscribedButton>
      </Row>
    </>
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
