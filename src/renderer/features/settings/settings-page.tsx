import type { ReactElement } from 'react';
import { isDesktop } from '../../api/desktop.ts';
import { useSession } from '../../api/session.ts';
import { ProviderSettings } from '../../components/provider-settings.tsx';
import { TabPage } from '../../components/tab-page.tsx';
import { AccountTab } from './account-tab.tsx';
import { PrioritiesTab } from './priorities-tab.tsx';
import { AssistantTab } from './assistant-tab.tsx';
import { BackupTab } from './backup-tab.tsx';
import { CompanyTab } from './company-tab.tsx';
import { DesktopTab } from './desktop-tab.tsx';
import { MailTab } from './mail-tab.tsx';
import { NotificationsTab } from './notifications-tab.tsx';
import { OAuthAppsTab } from './oauth-apps-tab.tsx';
import { ScheduleTab } from './schedule-tab.tsx';
import { SecurityTab } from './security-tab.tsx';
import { ServerTab } from './server-tab.tsx';
import { WebhooksTab } from './webhooks-tab.tsx';

export function SettingsPage(): ReactElement {
  const { member, company, isAdmin, seesSecurity } = useSession();
  const runsCompany = isAdmin && !company.isSample;
  return (
    <TabPage
      label="Settings"
      tabs={[
        { key: 'account', label: 'My Account', Content: AccountTab },
        { key: 'security', label: 'Security', Content: SecurityTab, isShown: !member.isGuest },
        { key: 'notifications', label: 'Notifications', Content: NotificationsTab },
        { key: 'desktop', label: 'Desktop', Content: DesktopTab, isShown: isDesktop },
        { key: 'company', label: 'Company', Content: CompanyTab, isShown: runsCompany },
        { key: 'schedule', label: 'Schedule', Content: ScheduleTab, isShown: seesSecurity },
        {
          key: 'provider',
          label: 'Service provider',
          Content: ProviderSettings,
          isShown: runsCompany,
        },
        { key: 'oauth', label: 'OAuth apps', Content: OAuthAppsTab, isShown: runsCompany },
        { key: 'priorities', label: 'Priorities', Content: PrioritiesTab, isShown: seesSecurity },
        { key: 'assistant', label: 'Assistant', Content: AssistantTab, isShown: seesSecurity },
        { key: 'webhooks', label: 'Webhooks', Content: WebhooksTab, isShown: seesSecurity },
        { key: 'mail', label: 'Mail', Content: MailTab, isShown: member.isOperator },
        {
          key: 'server',
          label: 'Server',
          Content: ServerTab,
          isShown: runsCompany || member.isOperator,
        },
        { key: 'backup', label: 'Backup', Content: BackupTab, isShown: member.isOperator },
      ]}
    />
  );
}
