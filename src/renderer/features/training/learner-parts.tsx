import type { ReactElement, ReactNode } from 'react';
import {
  listLearners,
  listLessonLearners,
  remindLearners,
  type LearnerSummary,
} from '../../../shared/contract/learners.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { Item } from '../../components/item-list.tsx';
import { UserAvatar } from '../../components/stored-image.tsx';
import { useReminded } from '../../components/use-reminded.ts';

export function LearnerItem({
  learner,
  children,
}: {
  learner: LearnerSummary;
  children?: ReactNode;
}): ReactElement {
  const { name, email, isInvited, passed, open, late, isPersistent, remindedAt } = learner;
  const facts = [
    email !== name && email,
    !isInvited && `${counted(passed, 'lesson')} passed`,
    open > 0 && remindedAt && `Reminded ${dateTime(remindedAt)}`,
  ];
  return (
    <Item
      media={<UserAvatar name={name} avatar={null} />}
      title={name}
      detail={facts.filter(Boolean).join(' · ')}
      tags={
        <>
          {isInvited && <Tag tone="neutral">Not joined yet</Tag>}
          {late > 0 && <Tag tone="danger">{late} overdue</Tag>}
          {isPersistent && <Tag tone="danger">Persistently late</Tag>}
          {late === 0 && open > 0 && <Tag tone="warning">{open} to do</Tag>}
          {!isInvited && open === 0 && <Tag tone="success">Up to date</Tag>}
        </>
      }
    >
      {children}
    </Item>
  );
}

export function RemindButton({
  people,
  videoId,
  label,
}: {
  people: readonly Pick<LearnerSummary, 'userId' | 'name'>[];
  videoId?: string;
  /** Without it, the button is for one person. */
  label?: string;
}): ReactElement | null {
  const remind = useCompanyMutation(remindLearners, {
    refreshes: [listLearners, listLessonLearners],
    ...useReminded(),
  });
  if (people.length === 0) return null;
  return (
    <SubscribedButton
      size="small"
      aria-label={label ?? `Remind ${people[0]?.name}`}
      busy={remind.isPending}
      onClick={() => remind.mutate({ videoId, userIds: people.map(({ userId }) => userId) })}
    >
      {label ?? 'Remind'}
    </SubscribedButton>
  );
}
