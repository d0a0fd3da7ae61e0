import { Button, makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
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
import { TextAreaField, useForm } from './form.tsx';
import { dateTime } from './format.ts';
import { Muted, Panel, Row, Rows, Stack } from './layout.tsx';
import { AppLink } from './links.tsx';
import { FormDialog } from './overlays.tsx';
import { ErrorNotice, Notice, Pending } from './states.tsx';
import { useNow } from './time-ago.tsx';
import { useNotify } from './use-notify.tsx';

const useStyles = makeStyles({
  row: { paddingBlock: tokens.spacingVerticalS, overflowWrap: 'anywhere' },
});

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
  const received = query.data?.received;
  return (
    <Panel title="Your service providers">
      {!received && <Pending label="Loading providers" queries={[query]} />}
      {received?.length === 0 && (
        <div>No provider manages {name}. An invite from one would appear here.</div>
      )}
      {received && received.length > 0 && (
        <Rows label="Service providers">
          {received.map((link) => (
            <ProviderRow key={link.id} link={link} />
          ))}
        </Rows>
      )}
    </Panel>
  );
}

function ProviderRow({ link }: { link: ProviderInvite }): ReactElement {
  const styles = useStyles();
  const { name } = useSession().company;
  const { notify, notifyError } = useNotify();
  const [isRemoving, setRemoving] = useState(false);
  const answered = (message: string): Parameters<typeof useCompanyMutation>[1] => ({
    refreshes: [listProviderInvites],
    onSuccess: () => notify('success', message),
    onError: notifyError,
  });
  const accept = useCompanyMutation(acceptProvider, answered('You have accepted this invite.'));
  const decline = useCompanyMutation(declineProvider, answered('You have declined this invite.'));
  const remove = useCompanyMutation(endManagement, {
    ...answered(`${link.providerName} no longer has access.`),
    onError: undefined,
  });
  const input = { inviteId: link.id };
  const now = useNow();
  const isExpired = link.expiresAt !== null && Date.parse(link.expiresAt) <= now;
  const offer = isExpired
    ? 'This invite has expired. Ask them to send it again.'
    : `Asked on ${dateTime(link.sentAt)}. If you accept, their admins can see all your findings, and connect, scan and exempt.`;
  return (
    <li>
      <Row wrap className={styles.row}>
        <Stack grow>
          <Text weight="semibold">{link.providerName}</Text>
          <Muted>
            {link.status === 'accepted' ? `Their admins act as admins of ${name}.` : offer}
          </Muted>
        </Stack>
        {link.status === 'accepted' ? (
          <Button onClick={() => setRemoving(true)}>Remove</Button>
        ) : (
          <Row>
            {!isExpired && (
              <BusyButton
                appearance="primary"
                busy={accept.isPending}
                onClick={() => accept.mutate(input)}
              >
                Accept
              </BusyButton>
            )}
            <BusyButton busy={decline.isPending} onClick={() => decline.mutate(input)}>
              Decline
            </BusyButton>
          </Row>
        )}
      </Row>
      {isRemoving && (
        <FormDialog
          title={`Remove ${link.providerName}?`}
          width={472}
          submitLabel="Remove provider"
          busy={remove.isPending}
          error={remove.error}
          onClose={() => setRemoving(false)}
          onSubmit={() => remove.mutate(input)}
        >
          <div>
            Their access ends at once, in open windows too. Your accounts, findings and exemptions
            stay. To come back, they must invite you again.
          </div>
        </FormDialog>
      )}
    </li>
  );
}
