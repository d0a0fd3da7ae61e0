import { useCallback } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';

/** Null removes a parameter. */
export type UrlChanges = Record<string, string | null>;

interface UrlState {
  params: URLSearchParams;
  /** The current page's query with these changes, for a link. */
  searchWith: (changes: UrlChanges) => string;
  /** Adds a step to the history, so that Back undoes it. */
  push: (changes: UrlChanges) => void;
  replace: (changes: UrlChanges) => void;
}

export function useUrlState(): UrlState {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  // A change can come long after its render, when a call ends, so it starts from the live address.
  const go = useCallback(
    (changes: UrlChanges, replace: boolean) =>
      void navigate(
        { pathname: location.pathname, search: changed(location.search, changes) },
        { replace, flushSync: true },
      ),
    [navigate],
  );
  return {
    params,
    searchWith: (changes) => changed(params, changes),
    push: (changes) => go(changes, false),
    replace: (changes) => go(changes, true),
  };
}

function changed(search: string | URLSearchParams, changes: UrlChanges): string {
  const params = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) params.delete(name);
    else params.set(name, value);
  }
  return `?${params.toString()}`;
}
