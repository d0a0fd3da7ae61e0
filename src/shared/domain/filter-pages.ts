const OPPORTUNITY_PARAMS = ['q', 'source', 'status', 'priority', 'type', 'due', 'assignee'];

/** The lists whose filter can be saved, with the parameters of their address that make it up. */
export const FILTER_PAGES = {
  '/opportunities': OPPORTUNITY_PARAMS,
  '/cloudSecurity': OPPORTUNITY_PARAMS,
  '/emailSecurity': OPPORTUNITY_PARAMS,
  '/saasSecurity': OPPORTUNITY_PARAMS,
  '/sweeper': OPPORTUNITY_PARAMS,
  '/assets': ['search', 'source', 'type', 'region', 'entity'],
  '/identity-access': [...OPPORTUNITY_PARAMS, 'search', 'tab', 'sort', 'order'],
  '/endpoint-health': [
    ...OPPORTUNITY_PARAMS,
    'search',
    'tab',
    'platform',
    'risk',
    'state',
    'owner',
    'sort',
  ],
  '/ransomware-protection/alerts': ['search', 'account', 'level', 'triage'],
  '/ransomware-protection/health': ['search', 'account', 'risk', 'state', 'owner', 'sort'],
  '/companies': ['q', 'view', 'show', 'grade', 'mine', 'sort', 'reverse'],
} satisfies Record<string, string[]>;

export type FilterPage = keyof typeof FILTER_PAGES;

/** Their values are ids, which mean nothing in another company. */
const COMPANY_PARAMS = ['source', 'entity', 'account'];

export function isFilterPage(path: string): path is FilterPage {
  return Object.hasOwn(FILTER_PAGES, path);
}

/** The filter alone, without the page number or an open drawer, and always spelled the same. */
export function filterIn(page: FilterPage, query: string | URLSearchParams): string {
  const params = new URLSearchParams(query);
  return new URLSearchParams(
    FILTER_PAGES[page].flatMap((name) => {
      const value = params.get(name);
      return value === null ? [] : [[name, value]];
    }),
  ).toString();
}

export function namesOneCompany(query: string): boolean {
  const params = new URLSearchParams(query);
  return COMPANY_PARAMS.some((name) => params.has(name));
}
