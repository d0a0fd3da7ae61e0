import { makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Member } from '../../../shared/contract/member.ts';
import { counted } from '../../../shared/counted.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { Item } from '../../components/item-list.tsx';
import { Muted, Panel, Rows, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { LessonTasks, PolicyTasks } from './assigned-tasks.tsx';

interface Task {
  title: string;
  why: string;
  action: string;
  path: string;
  isDone: (member: Member) => boolean;
}

const TASKS: readonly Task[] = [
  {
    title: 'Turn on multi-factor authentication',
    why: 'A stolen password is then not enough to sign in as you.',
    action: 'Set up MFA',
    path: '/setting?tab=security',
    isDone: ({ mfaMethod }) => mfaMethod !== null,
  },
  {
    title: 'Have recovery codes',
    why: 'They let you back in if you lose your password or your phone.',
    action: 'Make codes',
    path: '/setting?tab=security',
    isDone: ({ recoveryCodesLeft }) => recoveryCodesLeft > 0,
  },
  {
    title: 'Add your job title',
    why: 'It tells your admins who you are.',
    action: 'Edit profile',
    path: '/setting?tab=account',
    isDone: ({ jobTitle }) => jobTitle !== '',
  },
];

const useStyles = makeStyles({ page: { maxWidth: '880px' } });

export function MyTasksPage(): ReactElement {
  return (
    <Stack gap="m" className={useStyles().page}>
      <LessonTasks />
      <PolicyTasks />
      <AccountTasks />
    </Stack>
  );
}

function AccountTasks(): ReactElement {
  const { member, seesSettings } = useSession();
  const left = TASKS.filter(({ isDone }) => !isDone(member)).length;
  return (
    <Panel
      title="Your account"
      aside={<Muted>{left === 0 ? 'All done' : `${counted(left, 'task')} to do`}</Muted>}
    >
      <Rows label="Tasks">
        {TASKS.map(({ title, why, action, path, isDone }) => (
          <Item
            key={title}
            title={title}
            detail={why}
            tags={
              <Tag tone={isDone(member) ? 'success' : 'warning'}>
                {isDone(member) ? 'Done' : 'To do'}
              </Tag>
            }
          >
            {seesSettings && !isDone(member) && <AppLink to={path}>{action}</AppLink>}
          </Item>
        ))}
      </Rows>
    </Panel>
  );
}
