import type { ReactElement } from 'react';
import { Stack } from '../../components/layout.tsx';
import { BackLink } from '../../components/back-link.tsx';
import { TabPage } from '../../components/tab-page.tsx';
import { LessonsTab } from './lessons-tab.tsx';
import { PeopleTab } from './people-tab.tsx';

const TABS = [
  { key: 'lessons', label: 'Lessons', Content: LessonsTab },
  { key: 'people', label: 'People', Content: PeopleTab },
];

export function ManagePage(): ReactElement {
  return (
    <Stack gap="s">
      <BackLink to="/securityTraining?tab=2">Company overview</BackLink>
      <TabPage label="Manage course" tabs={TABS} isWide />
    </Stack>
  );
}
