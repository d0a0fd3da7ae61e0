import type { MenuChoice } from '../shared/desktop-commands.ts';

type Role =
  | 'about'
  | 'close'
  | 'editMenu'
  | 'help'
  | 'hide'
  | 'hideOthers'
  | 'quit'
  | 'reload'
  | 'resetZoom'
  | 'services'
  | 'togglefullscreen'
  | 'unhide'
  | 'windowMenu'
  | 'zoomIn'
  | 'zoomOut';

/** The part of Electron's menu template that is used. */
export interface MenuItem {
  label?: string;
  role?: Role;
  type?: 'separator';
  accelerator?: string;
  click?: () => void;
  submenu?: MenuItem[];
}

export interface MenuActions {
  showWindow: () => void;
  open: (path: string) => void;
  /** For what depends on the company on screen, which only the window knows. */
  choose: (choice: MenuChoice) => void;
  openLogs: () => void;
  checkForUpdates: () => void;
  restartToUpdate: () => void;
  quit: () => void;
}

const LINE: MenuItem = { type: 'separator' };
const INBOX = '?inbox=open';

/** In a label, a single ampersand marks a shortcut letter. */
const SCREENS = [
  ['Dashboard', '/dashboard'],
  ['Identity && Access', '/identity-access'],
  ['Cloud Security', '/cloudSecurity'],
  ['Email Security', '/emailSecurity'],
  ['SaaS Security', '/saasSecurity'],
  ['Assets', '/assets'],
] as const;

const roles = (...names: Role[]): MenuItem[] => names.map((role) => ({ role }));

/** On macOS, copy, paste and quit work only through menu entries. */
export function applicationMenu(platform: NodeJS.Platform, actions: MenuActions): MenuItem[] {
  const { open, choose } = actions;
  const isMac = platform === 'darwin';
  const item = (label: string, key: string, click: () => void): MenuItem => ({
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click,
  });
  const settings = item(isMac ? 'Settings…' : 'Settings', ',', () => choose('settings'));
  const about: MenuItem = { label: 'About Parapet', role: 'about' };
  const updates: MenuItem = { label: 'Check for updates…', click: actions.checkForUpdates };
  const logs: MenuItem = { label: 'Open the logs folder', click: actions.openLogs };
  const quit: MenuItem = { label: 'Quit Parapet', role: 'quit', accelerator: 'CmdOrCtrl+Q' };
  const hiding = roles('services', 'hide', 'hideOthers', 'unhide');
  const first: MenuItem[] = isMac
    ? [
        { label: 'Parapet', submenu: [about, LINE, settings, LINE, ...hiding, LINE, quit] },
        { label: 'File', submenu: roles('close') },
      ]
    : [{ label: '&File', submenu: [settings, LINE, quit] }];
  const zoom = roles('resetZoom', 'zoomIn', 'zoomOut');
  return [
    ...first,
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [{ role: 'reload' }, LINE, ...zoom, LINE, { role: 'togglefullscreen' }],
    },
    {
      label: '&Go',
      submenu: [
        ...SCREENS.map(([label, path], index) => item(label, `${index + 1}`, () => open(path))),
        item('Companies', `${SCREENS.length + 1}`, () => choose('companies')),
        LINE,
        item('Inbox', 'I', () => open(INBOX)),
        item('Go to…', 'K', () => open('?palette=open')),
        item('Switch company…', 'Shift+K', () => choose('switch-company')),
      ],
    },
    { role: 'windowMenu' },
    {
      label: '&Help',
      role: 'help',
      submenu: isMac ? [logs, updates] : [logs, updates, LINE, about],
    },
  ];
}

export function trayMenu(
  { unread, isUpdateReady }: { unread: number; isUpdateReady: boolean },
  actions: MenuActions,
): MenuItem[] {
  return [
    { label: 'Open Parapet', click: actions.showWindow },
    { label: unread > 0 ? `Inbox (${unread} unread)` : 'Inbox', click: () => actions.open(INBOX) },
    LINE,
    ...(isUpdateReady ? [{ label: 'Restart to update', click: actions.restartToUpdate }] : []),
    { label: 'Quit Parapet', click: actions.quit },
  ];
}

/** macOS tints a file whose name ends in `Template` to suit the menu bar. */
export function trayIconOf(platform: NodeJS.Platform): string {
  if (platform === 'darwin') return 'trayTemplate.png';
  return platform === 'win32' ? 'tray.ico' : 'tray.png';
}
