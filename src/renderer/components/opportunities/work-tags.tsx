import { makeStyles } from '@fluentui/react-components';
import { ClockAlarmRegular, PersonRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { isOverdue } from '../../../shared/domain/due.ts';
import { Tag } from '../badges.tsx';
import { useNow } from '../time-ago.tsx';

const useStyles = makeStyles({
  name: { maxWidth: '160px', overflow: 'hidden', textOverflow: 'ellipsis' },
});

export function OverdueTag({ dueAt }: { dueAt: string | undefined }): ReactElement | null {
  if (!isOverdue({ due_at: dueAt }, useNow())) return null;
  return (
    <Tag tone="neutral" icon={<ClockAlarmRegular />}>
      Overdue
    </Tag>
  );
}

export function AssigneeTag({ names }: { names: readonly string[] }): ReactElement | null {
  const styles = useStyles();
  const [first, ...others] = names;
  if (first === undefined) return null;
  return (
    <Tag tone="neutral" icon={<PersonRegular />}>
      <span className={styles.name} title={`Assigned to ${names.join(', ')}`}>
        {others.length > 0 ? `${first} +${others.length}` : first}
      </span>
    </Tag>
  );
}
