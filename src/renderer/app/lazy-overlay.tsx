import { Button } from '@fluentui/react-components';
import { lazy, Suspense, useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { Modal } from '../components/overlays.tsx';
import { useUrlState } from '../components/use-url-state.ts';

/** Late enough to stay out of the first load, and early enough for a drawer to open at once. */
const PRELOAD_AFTER = 3000;

function useHasSettled(): boolean {
  const [hasSettled, setSettled] = useState(false);
  useEffect(() => {
    const settle = (): void => setSettled(true);
    const timer = setTimeout(settle, PRELOAD_AFTER);
    addEventListener('click', settle, { once: true });
    return () => {
      clearTimeout(timer);
      removeEventListener('click', settle);
    };
  }, []);
  return hasSettled;
}

/**
 * For a component that shows something only while the address has one of these parameters. It is
 * fetched then, or once the page has settled, and a fetch that fails leaves the page standing.
 */
export function lazyOverlay(
  names: readonly string[],
  load: () => Promise<ComponentType>,
): () => ReactElement {
  function Unloaded(): ReactElement | null {
    const { params, replace } = useUrlState();
    if (!names.some((name) => params.has(name))) return null;
    return (
      <Modal
        title="This could not be opened"
        width={472}
        onClose={() => replace(Object.fromEntries(names.map((name) => [name, null])))}
        actions={
          <Button appearance="primary" onClick={() => location.reload()}>
            Reload
          </Button>
        }
      >
        Check that the Parapet server is running, then reload.
      </Modal>
    );
  }
  const Loaded = lazy(async () => ({ default: await load().catch(() => Unloaded) }));

  return function Overlay() {
    const { params } = useUrlState();
    const hasSettled = useHasSettled();
    const isNamed = names.some((name) => params.has(name));
    return <Suspense>{(isNamed || hasSettled) && <Loaded />}</Suspense>;
  };
}
