import { SearchRegular } from '@fluentui/react-icons';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { IconButton } from '../components/buttons.tsx';
import { useUrlState } from '../components/use-url-state.ts';
import { lazyOverlay } from './lazy-overlay.tsx';
import { onListKey } from './list-keys.ts';
import { NOTHING_TYPED, typeAhead, useTyped } from './palette/typed.ts';

const PaletteOverlay = lazyOverlay(
  ['palette'],
  async () => (await import('./palette/palette.tsx')).PaletteOverlay,
);
const SavedFiltersOverlay = lazyOverlay(
  ['saved'],
  async () =>
    (await import('../features/saved-filters/saved-filters-dialog.tsx')).SavedFiltersOverlay,
);

const SHORTCUT = navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl+K';

/** The palette's button. It also hosts the saved filters, and the keys that work on every page. */
export function GoTo(): ReactElement {
  const { params, replace } = useUrlState();
  const isOpen = params.has('palette');
  function open(): void {
    useTyped.setState({ isAwaited: true });
    replace({ palette: 'open' });
  }
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // Autofill sends key events that have no key.
    if (!event.key) return;
    if (typeAhead(event)) return event.preventDefault();
    if (event.key.toLowerCase() !== 'k' || event.shiftKey || !(event.ctrlKey || event.metaKey)) {
      return onListKey(event);
    }
    event.preventDefault();
    if (isOpen) replace({ palette: null });
    else open();
  });
  useEffect(() => (isOpen ? () => useTyped.setState(NOTHING_TYPED) : undefined), [isOpen]);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
  return (
    <>
      <IconButton
        label={`Go to… (${SHORTCUT})`}
        aria-keyshortcuts="Control+K Meta+K"
        icon={<SearchRegular />}
        onClick={open}
      />
      <PaletteOverlay />
      <SavedFiltersOverlay />
    </>
  );
}
