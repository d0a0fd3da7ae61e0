import { BookmarkRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { IconButton } from './buttons.tsx';
import { useUrlState } from './use-url-state.ts';

/** For a list on one of FILTER_PAGES. The shell shows the dialog. */
export function SavedFiltersButton(): ReactElement {
  const { replace } = useUrlState();
  return (
    <IconButton
      label="Saved filters"
      appearance="secondary"
      icon={<BookmarkRegular />}
      onClick={() => replace({ saved: 'open' })}
    />
  );
}
