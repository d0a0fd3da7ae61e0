import { keepPreviousData } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { listAssets } from '../../../shared/contract/assets.ts';
import { listIdentityUsers } from '../../../shared/contract/identity.ts';
import { listOpportunities } from '../../../shared/contract/opportunities.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSavedFilters } from '../../api/saved-filters.ts';
import { useSession } from '../../api/session.ts';
import { assetDrawer, opportunityDrawer } from '../../components/overlay-params.ts';
import { matchesSearch } from '../../components/search.ts';
import { useOtherCompanies } from '../../features/portfolio/other-companies.ts';
import { screensOf, type Screen } from './screens.ts';

const SHOWN = 6;
const SEARCH_AFTER_MS = 150;

export interface Result {
  label: string;
  note?: string;
  /** Without it, the company's start page. */
  to?: Screen['to'];
  companyId?: string;
}

interface Group {
  name: string;
  results: Result[];
  /** How many match, shown or not. */
  total: number;
  error?: Error | null;
}

/**
 * Reads only the routes of the lists themselves, which the desktop also answers offline. What needs
 * no call comes first, so that a late answer does not move the choice.
 */
export function useResults(search: string): { groups: Group[]; isSearching: boolean } {
  const session = useSession();
  const asked = usePaused(search);
  const isTyped = search !== '';
  const options = {
    enabled: session.seesSecurity && asked !== '',
    placeholderData: keepPreviousData,
  };
  const query = { search: asked, limit: SHOWN };
  const people = useCompanyQuery(listIdentityUsers, query, options);
  const assets = useCompanyQuery(listAssets, query, options);
  const opportunities = useCompanyQuery(listOpportunities, {}, { enabled: session.seesSecurity });
  const filters = useSavedFilters();
  const { companies, clients } = useOtherCompanies();
  const screens = screensOf(session);

  const matches = ({ label, note = '' }: Result, also = ''): boolean =>
    matchesSearch(`${label} ${note} ${also}`, search);
  const startsRight = ({ label }: Result): number =>
    Number(label.toLowerCase().startsWith(search.toLowerCase()));

  function named(name: string, all: Result[], error?: Error | null): Group {
    const found = all
      .filter((one) => matches(one))
      .toSorted((a, b) => startsRight(b) - startsRight(a));
    return { name, results: found.slice(0, SHOWN), total: found.length, error };
  }

  function searched(
    name: string,
    read: typeof people | typeof assets,
    found: Result[] = [],
    total = 0,
  ): Group {
    const isCurrent = asked === search && !read.isPlaceholderData;
    // Of an earlier answer, only what still matches may be chosen.
    const results = isCurrent ? found : found.filter((one) => matches(one));
    return { name, results, total: isCurrent ? total : results.length, error: read.error };
  }

  const saved = named(
    'Saved filters',
    (filters.data ?? []).flatMap(({ name, page, query: filter }) => {
      const screen = screens.find(({ to }) => to === page);
      return screen ? [{ label: name, note: screen.label, to: `${page}?${filter}` }] : [];
    }),
  );
  const pages = named(
    'Screens',
    screens.map(({ label, within, to }) => ({ label, note: within, to })),
  );
  const others = named(
    'Companies',
    companies.map(({ id, name, note, path }) => ({ label: name, note, to: path, companyId: id })),
    clients.error,
  );
  if (!isTyped) return { groups: [saved, others, pages], isSearching: false };

  const { nonCompliant = [], notChecked = [], compliant = [] } = opportunities.data ?? {};
  const findings = [...nonCompliant, ...notChecked, ...compliant].flatMap((one) => {
    const result = {
      label: one.rule_display_name,
      note: `${one.label} · ${PLATFORM_NAMES[one.platform]} · ${one.account_name}`,
      to: opportunityDrawer(one.oppo_id),
    };
    return matches(result, one.rule_code) ? [result] : [];
  });
  const groups = [
    pages,
    others,
    saved,
    {
      name: 'Opportunities',
      results: findings.slice(0, SHOWN),
      total: findings.length,
      error: opportunities.error,
    },
    searched(
      'People',
      people,
      people.data?.data.users.map(({ userId, name, email }) => ({
        label: name,
        note: email ?? undefined,
        to: `/identity-access?user=${userId}`,
      })),
      people.data?.data.total,
    ),
    searched(
      'Assets',
      assets,
      assets.data?.data.map((asset) => ({
        label: asset.name,
        note: `${asset.resource_type_name} · ${asset.account_name}`,
        to: assetDrawer(asset.id),
      })),
      assets.data?.total,
    ),
  ];
  const isReading = [people, assets, opportunities, clients].some((read) => read.isFetching);
  return { groups, isSearching: isReading || asked !== search };
}

function usePaused(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(text), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}
