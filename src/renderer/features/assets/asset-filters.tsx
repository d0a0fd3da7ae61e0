import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { getAssetFacets, type AssetFilter } from '../../../shared/contract/assets.ts';
import { listEntities } from '../../../shared/contract/entities.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Choice } from '../../components/choice.tsx';
import { Row } from '../../components/layout.tsx';
import { SavedFiltersButton } from '../../components/saved-filters-button.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const PARAMS = {
  search: 'search',
  integrationId: 'source',
  type: 'type',
  region: 'region',
  entityId: 'entity',
} as const;

export const NO_FILTER = Object.fromEntries(Object.values(PARAMS).map((param) => [param, null]));

export function readAssetFilter(params: URLSearchParams): AssetFilter {
  return Object.fromEntries(
    Object.entries(PARAMS).flatMap(([field, param]) => {
      const value = params.get(param)?.trim();
      return value ? [[field, value]] : [];
    }),
  );
}

const useStyles = makeStyles({
  filters: {
    '& .fui-Select': { flex: '1 1 140px', minWidth: 0, maxWidth: '200px' },
    '& select': { width: '100%', textOverflow: 'ellipsis' },
  },
});

export function AssetFilters({ filter }: { filter: AssetFilter }): ReactElement {
  const { params, replace } = useUrlState();
  const accounts = useAccounts().data ?? [];
  const entities = useCompanyQuery(listEntities, {}).data?.data ?? [];
  const facets = useCompanyQuery(getAssetFacets, {}).data?.data ?? [];
  const ofSource = facets.filter(
    ({ integration_id }) => (filter.integrationId ?? integration_id) === integration_id,
  );

  function choice(
    field: keyof typeof PARAMS,
    label: string,
    all: string,
    options: [string, string][],
  ): ReactElement {
    const value = filter[field] ?? '';
    const names = new Map(options.toSorted((a, b) => a[1].localeCompare(b[1])));
    return (
      <Choice
        aria-label={label}
        value={value}
        options={[...new Set(['', ...names.keys(), value])]}
        label={(key) => names.get(key) ?? (key || all)}
        onChange={(key) => replace({ [PARAMS[field]]: key || null })}
      />
    );
  }

  return (
    <Row wrap className={useStyles().filters}>
      <SearchField
        label="Search assets"
        value={params.get('search') ?? ''}
        onChange={(search) => replace({ search: search || null })}
      />
      {choice(
        'integrationId',
        'Source',
        'All sources',
        accounts
          .filter(({ id }) => facets.some(({ integration_id }) => integration_id === id))
          .map(({ id, platform, name }) => [id, `${PLATFORM_NAMES[platform]} · ${name}`]),
      )}
      {choice(
        'type',
        'Type',
        'All types',
        ofSource.map((each) => [each.type, each.resource_type_name]),
      )}
      {choice(
        'region',
        'Region',
        'All regions',
        ofSource.flatMap(({ region }) => (region ? [[region, region]] : [])),
      )}
      {choice(
        'entityId',
        'Entity',
        'All entities',
        entities.map(({ id, name }) => [id, name]),
      )}
      <SavedFiltersButton />
      {Object.keys(filter).length > 0 && (
        <Button appearance="subtle" onClick={() => replace(NO_FILTER)}>
          Reset Filter
        </Button>
      )}
    </Row>
  );
}
