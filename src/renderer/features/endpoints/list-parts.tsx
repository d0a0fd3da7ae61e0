import type { ReactElement } from 'react';
import { paging } from '../../../shared/contract/devices.ts';
import { Choice } from '../../components/choice.tsx';
import { PAGE_SIZES } from '../../components/list-footer.tsx';
import { SavedFiltersButton } from '../../components/saved-filters-button.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

// The parts of a list that the server searches and filters, with its state in the address.

interface ListQuery {
  page: number;
  pageSize: number;
  search: string | undefined;
}

export function useListQuery(): ListQuery {
  const { params } = useUrlState();
  return {
    page: paging.page.catch(1).parse(params.get('page')),
    pageSize: PAGE_SIZES.find((size) => String(size) === params.get('size')) ?? 10,
    search: params.get('search')?.slice(0, 200).trim() || undefined,
  };
}

export function useChosen<Value extends string>(
  param: string,
  options: readonly Value[],
): Value | undefined {
  const { params } = useUrlState();
  return options.find((option) => option === params.get(param));
}

export function ListSearch({ label }: { label: string }): ReactElement {
  const { params, replace } = useUrlState();
  return (
    <>
      <SearchField
        label={label}
        value={params.get('search') ?? ''}
        onChange={(search) => replace({ search: search || null, page: null })}
      />
      <SavedFiltersButton />
    </>
  );
}

export function ListChoice<Value extends string>({
  param,
  label,
  unset,
  options,
  name = (value) => value,
}: {
  param: string;
  label: string;
  /** The name of choosing nothing. */
  unset: string;
  options: readonly Value[];
  name?: (value: Value) => string;
}): ReactElement {
  const { replace } = useUrlState();
  return (
    <Choice<Value | ''>
      aria-label={label}
      value={useChosen(param, options) ?? ''}
      options={['', ...options]}
      label={(value) => (value === '' ? unset : name(value))}
      onChange={(value) => replace({ [param]: value || null, page: null })}
    />
  );
}
