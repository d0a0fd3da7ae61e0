import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  linkAccount,
  resetAccountLink,
  type UserAccount,
  type UserDetail,
} from '../../../shared/contract/identity.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { refresh, useCompanyMutation } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { useSession } from '../../api/session.ts';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { Tag } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { Item } from '../../components/item-list.tsx';
import { Panel, Rows } from '../../components/layout.tsx';
import { userDrawer } from '../../components/overlay-params.ts';
import { Scroller } from '../../components/scroller.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { LinkDialog } from './link-dialog.tsx';

const MFA_TAGS: Record<UserAccount['mfa'], ReactElement | null> = {
  on: <Tag tone="success">MFA on</Tag>,
  off: <Tag tone="danger">MFA off</Tag>,
  unknown: <Tag tone="neutral">MFA unknown</Tag>,
  not_applicable: null,
};

export function UserAccounts({ user }: { user: UserDetail }): ReactElement {
  return (
    <Panel title="Applications">
      <Scroller label="Applications" height={250}>
        <Rows label="Accounts">
          {user.accounts.map((account) => (
            <AccountItem key={account.id} account={account} user={user} />
          ))}
        </Rows>
      </Scroller>
    </Panel>
  );
}

function AccountItem({ account, user }: { account: UserAccount; user: UserDetail }): ReactElement {
  const companyId = useSession().company.id;
  const { replace } = useUrlState();
  const { notify, notifyError } = useNotify();
  const [isLinking, setLinking] = useState(false);
  const { id: accountId, platform, joinedBy } = account;
  const subject = `the ${PLATFORM_NAMES[platform]} account ${account.name}`;
  // A person's id is their first account's, so it may leave with this one.
  const stayingId = user.accounts.find(({ id }) => id !== accountId)?.id;
  const show = (userId: string, message: string): void => {
    notify('success', message);
    setLinking(false);
    replace(userDrawer(userId));
    void refresh(companyId, FINDING_READS);
  };
  const unlink = useCompanyMutation(linkAccount, {
    onSuccess: ({ userId }) => show(stayingId ?? userId, `Unlinked ${subject}.`),
    onError: notifyError,
  });
  const reset = useCompanyMutation(resetAccountLink, {
    onSuccess: ({ userId }) => show(userId, 'The account is joined by its email again.'),
    onError: notifyError,
  });
  return (
    <Item
      media={
        <span title={account.accountName}>
          <PlatformIcon platform={platform} />
        </span>
      }
      title={`${PLATFORM_NAMES[platform]} · ${account.label}`}
      tags={
        <>
          {account.status !== 'Active' && <Tag tone="neutral">{account.status}</Tag>}
          {MFA_TAGS[account.mfa]}
          {joinedBy !== 'email' && (
            <Tag tone="brand">{joinedBy === 'linked' ? 'Linked' : 'Unlinked'} by hand</Tag>
          )}
        </>
      }
      detail={`Application ID: ${account.emails[0] ?? account.name}${account.integrationId ? ` · ${account.accountName}` : ''}`}
    >
      <Button
        size="small"
        aria-label={`Link ${subject} to someone`}
        onClick={() => setLinking(true)}
      >
        Link
      </Button>
      {stayingId && (
        <BusyButton
          size="small"
          aria-label={`Unlink ${subject}`}
          busy={unlink.isPending}
          onClick={() => unlink.mutate({ accountId, userId: null })}
        >
          Unlink
        </BusyButton>
      )}
      {joinedBy !== 'email' && (
        <BusyButton size="small" busy={reset.isPending} onClick={() => reset.mutate({ accountId })}>
          Join by email
        </BusyButton>
      )}
      {isLinking && (
        <LinkDialog
          accountId={accountId}
          subject={subject}
          ownerId={user.userId}
          onLinked={(userId) => show(userId, `Linked ${subject}.`)}
          onClose={() => setLinking(false)}
        />
      )}
    </Item>
  );
}
