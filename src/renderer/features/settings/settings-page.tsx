import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { PriorityList } from '../../components/priorities/priority-list.tsx';
import { TabPage, tabsOf } from '../../components/tab-page.tsx';
import { AccountTab } from './account-tab.tsx';
import { AssistantTab } from './assistant-tab.tsx';
import { BackupTab } from './backup-tab.tsx';
import { CompanyTab } from './company-tab.tsx';
import { DesktopTab } from './desktop-tab.tsx';
import { MailTab } from './mail-tab.tsx';
import { NotificationsTab } from './notifications-tab.tsx';
import { OAuthAppsTab } from './oauth-apps-tab.tsx';
import { ProviderTab } from './provider-tab.tsx';
import { ScheduleTab } from './schedule-tab.tsx';
import { SecurityTab } from './security-tab.tsx';
import { ServerTab } from './server-tab.tsx';
import { SETTINGS_TABS } from './tab-names.ts';
import { WebhooksTab } from './webhooks-tab.tsx';

const CONTENTS = {
  account: AccountTab,
  security: SecurityTab,
  notifications: NotificationsTab,
  desktop: DesktopTab,
  company: CompanyTab,
  schedule: ScheduleTab,
  provider: ProviderTab,
  oauth: OAuthAppsTab,
  priorities: PriorityList,
  assistant: AssistantTab,
  webhooks: WebhooksTab,
  mail: MailTab,
  server: ServerTab,
  backup: BackupTab,
};

export function SettingsPage(): ReactElement {
  return <TabPage label="Settings" tabs={tabsOf(SETTINGS_TABS, CONTENTS, useSession())} />;
}
