import { isDesktop } from '../../api/desktop.ts';
import type { Session } from '../../api/session.ts';
import type { TabName } from '../../components/tab-page.tsx';

const everyone = (): boolean => true;
const seesSecurity = (session: Session): boolean => session.seesSecurity;
const runsCompany = ({ isAdmin, company }: Session): boolean => isAdmin && !company.isSample;
const isOperator = ({ member }: Session): boolean => member.isOperator;

/** Apart from the page, so that the palette can list them without loading it. */
export const SETTINGS_TABS = [
  { key: 'account', label: 'My Account', isShown: everyone },
  { key: 'security', label: 'Security', isShown: ({ member }) => !member.isGuest },
  { key: 'notifications', label: 'Notifications', isShown: everyone },
  { key: 'desktop', label: 'Desktop', isShown: () => isDesktop },
  { key: 'company', label: 'Company', isShown: runsCompany },
  { key: 'schedule', label: 'Schedule', isShown: seesSecurity },
  { key: 'provider', label: 'Service provider', isShown: runsCompany },
  { key: 'oauth', label: 'OAuth apps', isShown: runsCompany },
  { key: 'priorities', label: 'Priorities', isShown: seesSecurity },
  { key: 'assistant', label: 'Assistant', isShown: seesSecurity },
  { key: 'webhooks', label: 'Webhooks', isShown: seesSecurity },
  { key: 'mail', label: 'Mail', isShown: isOperator },
  { key: 'server', label: 'Server', isShown: (one) => runsCompany(one) || isOperator(one) },
  { key: 'backup', label: 'Backup', isShown: isOperator },
] as const satisfies TabName[];
