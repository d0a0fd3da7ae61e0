interface SavedFilters {
  /** Derived from the user, page, name and `only_in`, so that saving again replaces it. */
  id: string;
  user_id: string;
  page: string;
  name: string;
  query: string;
  only_in: string | null;
}

export interface SearchServerTables {
  saved_filters: SavedFilters;
}
