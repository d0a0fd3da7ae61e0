import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { MailRegular } from '@fluentui/react-icons';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Delivery } from '../../../shared/contract/fields.ts';
import {
  endManagement,
  listProviderInvites,
  resendClientInvite,
  type ProviderInvite,
} from '../../../shared/contract/providers.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { BusyButton, SubscribedButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const useStyles = makeStyles({
  row: { padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalL}` },
  who: { flex: '1 1 220px', overflowWrap: 'anywhere' },
});

export function useInviteReport(): (email: string, mail: Delivery) => void {
  const { notify } = useNotify();
  return (email, { isSent, error }) =>
    isSent
      ? notify('success', `The invite was mailed to ${email}.`)
      : notify(
          error ? 'warning' : 'info',
          `The invite waits for ${email} in Parapet.`,
          `${error ?? 'This server sends no mail.'} Tell them to log in, or sign up, with that address.`,
        );
}

export function InviteList({
  query,
  onInvite,
}: {
  query: UseQueryResult<{ sent: ProviderInvite[] }>;
  onInvite: () => void;
}): ReactElement {
  const { isSample } = useSession().company;
  if (!query.data) return <Pending label="Loading invites" queries={[query]} />;
  if (query.data.sent.length === 0) {
    return (
      <EmptyState
        icon={MailRegular}
        title="No open invites"
        detail="A company that you invite waits here until its admin accepts."
      >
        {!isSample && <SubscribedButton onClick={onInvite}>Invite a company</SubscribedButton>}
      </EmptyState>
    );
  }
  return (
    <Paged items={query.data.sent}>
      {(shown) => (
        <Rows label="Invites">
          {shown.map((invite) => (
            <InviteRow key={invite.id} invite={invite} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}

function InviteRow({ invite }: { invite: ProviderInvite }): ReactElement {
  const styles = useStyles();
  const report = useInviteReport();
  const { id: inviteId, email, status, sentAt, expiresAt } = invite;
  const options = { refreshes: [listProviderInvites], onError: useNotify().notifyError };
  const resend = useCompanyMutation(resendClientInvite, {
    ...options,
    onSuccess: ({ mail }) => report(email, mail),
  });
  const withdraw = useCompanyMutation(endManagement, options);
  const now = useNow();
  const isOpen = expiresAt !== null && Date.parse(expiresAt) > now;
  const ending = status === 'declined' ? 'Declined' : 'Expired';
  return (
    <li>
      <Row wrap className={styles.row}>
        <Stack className={styles.who}>
          <Text weight="semibold">{email}</Text>
          <Muted>
            Sent {dateTime(sentAt)}
            {isOpen && `, open until ${dateTime(expiresAt)}`}
          </Muted>
        </Stack>
        <Tag tone={isOpen ? 'brand' : 'warning'}>{isOpen ? 'Pending' : ending}</Tag>
        <SubscribedButton
          size="small"
          busy={resend.isPending}
          onClick={() => resend.mutate({ inviteId })}
        >
          Resend
        </SubscribedButton>
        <BusyButton
          size="small"
          busy={withdraw.isPending}
          onClick={() => withdraw.mutate({ inviteId })}
        >
          {isOpen ? 'Withdraw' : 'Remove'}
        </BusyButton>
      </Row>
    </li>
  );
}
