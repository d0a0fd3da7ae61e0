import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { hideIdentityUser } from '../../../shared/contract/identity.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { PEOPLE_READS } from '../../api/opportunities.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Fact, Facts, Muted } from '../../components/layout.tsx';
import { userDrawer } from '../../components/overlay-params.ts';
import { Modal } from '../../components/overlays.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { shortId, type UserProps } from './user-cells.tsx';

/** Offers to hide a user, or to see them in detail. */
export function UserDialog({ user, onClose }: UserProps & { onClose: () => void }): ReactElement {
  const { push } = useUrlState();
  const { notify } = useNotify();
  const { userId, name, isHidden } = user;
  const hide = useCompanyMutation(hideIdentityUser, {
    refreshes: PEOPLE_READS,
    onSuccess: () => {
      notify(
        'success',
        isHidden ? `${name} is listed again.` : `${name} is now under Hidden Users.`,
      );
      onClose();
    },
  });
  const showDetail = (): void => {
    onClose();
    push(userDrawer(userId));
  };
  return (
    <Modal
      title={name}
      width={472}
      onClose={onClose}
      notice={<ErrorNotice error={hide.error} />}
      actions={
        <>
          <BusyButton
            busy={hide.isPending}
            onClick={() => hide.mutate({ userId, isHidden: !isHidden })}
          >
            {isHidden ? 'Show user' : 'Hide user'}
          </BusyButton>
          <Button appearance="primary" onClick={showDetail}>
            View Detail
          </Button>
        </>
      }
    >
      <Facts>
        <Fact label="Email">{user.email ?? 'No address'}</Fact>
        <Fact label="User ID">{shortId(user)}</Fact>
      </Facts>
      <Muted>
        A hidden user, such as a shared mailbox, is left out of this page&apos;s lists and counts.
        Their findings stay open.
      </Muted>
    </Modal>
  );
}
