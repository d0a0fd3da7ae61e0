import type { Destination } from '../shared/desktop-commands.ts';

export const LINK_SCHEME = 'parapet';

// Any web page can make a link, so it may name only what shows something and changes nothing.
const SCREENS = [
  '/',
  '/assets',
  '/cloudSecurity',
  '/companies',
  '/dashboard',
  '/emailSecurity',
  '/endpoint-health',
  '/frameworks',
  '/changes',
  '/identity-access',
  '/management',
  '/my-tasks',
  '/opportunities',
  '/ransomware-protection',
  '/ransomware-protection/alerts',
  '/ransomware-protection/health',
  '/saasSecurity',
  '/setting',
  '/sweeper',
  '/trust',
];
const CHECKLIST_SCREEN = /^\/checklists\/[\w-]{1,64}$/;
const PARAMETERS = [
  'item',
  'opportunity',
  'findings',
  'asset',
  'user',
  'account',
  'tab',
  'inbox',
  'report',
  'rule',
  'share',
];
const LONGEST_LINK = 2048;

/** Its place among a process's arguments varies, as Chromium adds its own. */
export function linkAmong(args: readonly string[]): string | undefined {
  return args.find((arg) => arg.toLowerCase().startsWith(`${LINK_SCHEME}:`));
}

/** Reads `parapet://open/SCREEN?company=ID&…`. Null if it is anything else. */
export function destinationOf(link: string): Destination | null {
  const url = link.length > LONGEST_LINK ? null : URL.parse(link);
  if (url?.protocol !== `${LINK_SCHEME}:` || url.host.toLowerCase() !== 'open') return null;
  const screen = url.pathname.replace(/\/$/, '') || '/';
  const companyId = url.searchParams.get('company') ?? undefined;
  if (!SCREENS.includes(screen) && !CHECKLIST_SCREEN.test(screen)) return null;
  if (companyId !== undefined && !/^[\w-]{1,64}$/.test(companyId)) return null;
  const kept = [...url.searchParams].filter(([name]) => PARAMETERS.includes(name));
  const query = new URLSearchParams(kept).toString();
  return { companyId, path: query ? `${screen}?${query}` : screen };
}
