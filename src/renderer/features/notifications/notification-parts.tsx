import { Button, makeStyles, Text } from '@fluentui/react-components';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import dayjs from 'dayjs';
import type { ReactElement } from 'react';
import {
  allowReportShare,
  markNotifications,
  rejectReportShare,
  type Notification,
} from '../../../shared/contract/notifications.ts';
import {
  acceptProvider,
  declineProvider,
  listProviderInvites,
} from '../../../shared/contract/providers.ts';
import { call } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { inboxOverlay } from '../../components/overlay-params.ts';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { actionOf } from '../../../shared/domain/notification-action.ts';

const QUESTIONS = {
  invite: {
    yes: 'Accept',
    no: 'Decline',
    said: ['You have declined this invite.', 'You have accepted this invite.'],
  },
  share: {
    yes: 'Allow',
    no: 'Reject',
    said: ['You have rejected the access.', 'You have granted the access.'],
  },
};

const useStyles = makeStyles({ message: { overflowWrap: 'anywhere' } });

export function noticeTime({ created_at }: Notification): string {
  return dayjs(created_at).format('MMM DD, hh:mm A');
}

/** Marks one notification read or, given none, all of them. The poll brings the result. */
export function useMarkRead(): UseMutationResult<unknown, Error, string | undefined> {
  return useMutation({
    mutationFn: (notificationId: string | undefined) =>
      call(markNotifications, {
        notificationId,
        allRead: notificationId === undefined,
        read: true,
      }),
    onError: useNotify().notifyError,
  });
}

export function Message({ item }: { item: Notification }): ReactElement {
  const { message, detailed_value } = item.notification;
  const detail = detailed_value.modal_message.replace(message, '').trim();
  return (
    <Stack className={useStyles().message}>
      <Text weight={item.status === 'READ' ? 'regular' : 'semibold'}>{message}</Text>
      <Muted>{[item.company.name, detail].filter(Boolean).join(' · ')}</Muted>
    </Stack>
  );
}

export function ActionControl({ item }: { item: Notification }): ReactElement {
  const { member, switchCompany } = useSession();
  const markRead = useMarkRead();
  const action = actionOf(item, member.isAdminRole);
  if (action.kind === 'none') return <Muted>No action required</Muted>;
  if (action.kind === 'question') return <Question item={item} about={action.about} />;
  const follow = (): void => {
    if (item.status !== 'READ') markRead.mutate(item.id);
    switchCompany(item.company.id, action.path);
  };
  return (
    <Button size="small" onClick={follow}>
      {action.label}
    </Button>
  );
}

function Question({
  item,
  about,
}: {
  item: Notification;
  about: keyof typeof QUESTIONS;
}): ReactElement {
  const { replace } = useUrlState();
  const { notify, notifyError } = useNotify();
  const { yes, no, said } = QUESTIONS[about];
  const { id: notificationId, company, data } = item;
  const answer = useMutation({
    mutationFn: async (isYes: boolean) => {
      const options = { companyId: company.id };
      if (about === 'invite') {
        await call(
          isYes ? acceptProvider : declineProvider,
          { inviteId: data.invite_id ?? '', notificationId },
          options,
        );
      } else if (isYes) {
        await call(allowReportShare, { notificationId, email: data.email ?? '' }, options);
      } else {
        await call(rejectReportShare, { notificationId }, options);
      }
    },
    onSuccess: (_, isYes) => {
      notify('success', said[Number(isYes)] ?? '');
      replace(inboxOverlay(null));
      void refresh(company.id, [listProviderInvites]);
    },
    onError: notifyError,
  });
  if (data.accept !== undefined) return <Muted>{said[Number(data.accept)]}</Muted>;
  return (
    <Row wrap>
      {[true, false].map((isYes) => (
        <BusyButton
          key={String(isYes)}
          size="small"
          appearance={isYes ? 'primary' : 'secondary'}
          busy={answer.isPending && answer.variables === isYes}
          onClick={() => answer.mutate(isYes)}
        >
          {isYes ? yes : no}
        </BusyButton>
      ))}
    </Row>
  );
}
