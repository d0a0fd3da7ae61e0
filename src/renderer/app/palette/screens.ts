import type { Audience, Session } from '../../api/session.ts';
import {
  checklistsDrawer,
  connectorsDrawer,
  inboxOverlay,
} from '../../components/overlay-params.ts';
import type { UrlChanges } from '../../components/use-url-state.ts';
import { MANAGEMENT_TABS } from '../../features/management/tab-names.ts';
import { SETTINGS_TABS } from '../../features/settings/tab-names.ts';
import { menuEntriesOf } from '../menu.tsx';

export interface Screen {
  label: string;
  /** The screen that it is a part of. */
  within?: string;
  /** An address, or a drawer to open over the page on screen. */
  to: string | UrlChanges;
}

const RANSOMWARE = { within: 'Ransomware Protection', who: 'seesSecurity' } as const;

const BEYOND_THE_MENU: (Screen & { who?: Audience })[] = [
  { label: 'All opportunities', to: '/opportunities', who: 'seesSecurity' },
  { label: 'Connectors', to: connectorsDrawer(true), who: 'seesSecurity' },
  { label: 'Configuration Assessment', to: checklistsDrawer(true), who: 'seesSecurity' },
  { label: 'Inbox', to: inboxOverlay('open') },
  { label: 'Alerts', to: '/ransomware-protection/alerts', ...RANSOMWARE },
  { label: 'Health', to: '/ransomware-protection/health', ...RANSOMWARE },
  { label: 'Policy library', within: 'Policies', to: '/policy-library', who: 'isAdmin' },
  { label: 'Sample company', to: '/mock', who: 'seesSecurity' },
];

const TABS = new Map([
  ['/management', [...MANAGEMENT_TABS]],
  ['/setting', [...SETTINGS_TABS]],
]);

/** Every screen that the user's role and plan allow, the menu's first. */
export function screensOf(session: Session): Screen[] {
  const menu = menuEntriesOf(session);
  return [
    ...menu.map(({ label, path }) => ({ label, to: path })),
    ...BEYOND_THE_MENU.filter(({ who }) => !who || session[who]),
    ...menu.flatMap(({ label: within, path }) =>
      (TABS.get(path) ?? [])
        .filter(({ isShown }) => isShown(session))
        .map(({ key, label }) => ({ label, within, to: `${path}?tab=${key}` })),
    ),
  ];
}
