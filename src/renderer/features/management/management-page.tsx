import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { PriorityList } from '../../components/priorities/priority-list.tsx';
import { TabPage, tabsOf } from '../../components/tab-page.tsx';
import { AuditTab } from './audit-tab.tsx';
import { EntitiesTab } from './entities-tab.tsx';
import { FeedbackTab } from './feedback-tab.tsx';
import { MembersTab } from './members-tab.tsx';
import { MANAGEMENT_TABS } from './tab-names.ts';

const CONTENTS = {
  members: MembersTab,
  entities: EntitiesTab,
  feedback: FeedbackTab,
  priorities: PriorityList,
  audit: AuditTab,
};

export function ManagementPage(): ReactElement {
  return <TabPage label="Management" tabs={tabsOf(MANAGEMENT_TABS, CONTENTS, useSession())} />;
}
