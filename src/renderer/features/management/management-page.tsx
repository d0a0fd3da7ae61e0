import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { PriorityList } from '../../components/priorities/priority-list.tsx';
import { TabPage } from '../../components/tab-page.tsx';
import { AuditTab } from './audit-tab.tsx';
import { EntitiesTab } from './entities-tab.tsx';
import { FeedbackTab } from './feedback-tab.tsx';
import { MembersTab } from './members-tab.tsx';

export function ManagementPage(): ReactElement {
  const { seesSecurity, isCompanyMode } = useSession();
  return (
    <TabPage
      label="Management"
      tabs={[
        { key: 'members', label: 'Members', Content: MembersTab },
        { key: 'entities', label: 'Entities', Content: EntitiesTab, isShown: seesSecurity },
        { key: 'feedback', label: 'Feedback', Content: FeedbackTab, isShown: seesSecurity },
        // Everyone else has it under Settings, which company mode hides.
        {
          key: 'priorities',
          label: 'Priorities',
          Content: PriorityList,
          isShown: seesSecurity && isCompanyMode,
        },
        { key: 'audit', label: 'Audit log', Content: AuditTab },
      ]}
    />
  );
}
