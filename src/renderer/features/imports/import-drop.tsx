import { lazy, Suspense, useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { importDialog } from '../../components/overlay-params.ts';
import { useUrlState } from '../../components/use-url-state.ts';

const ImportDialog = lazy(async () => ({
  default: (await import('./import-dialog.tsx')).ImportDialog,
}));

/** Files dropped anywhere in the window go to the import dialog, unless a page has taken them. */
export function ImportDrop(): ReactElement {
  const { params, push, replace } = useUrlState();
  const [files, setFiles] = useState<File[]>([]);
  const isOpen = params.has('results');
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // Such as a list of clients, which has a dialog of its own.
    const isForAnother = !isOpen && document.querySelector('[aria-modal=true] [type=file]');
    if (event.type !== 'drop' || isForAnother) return;
    setFiles([...event.dataTransfer.files]);
    if (!isOpen) push(importDialog(true));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  // However it is closed, the Back button included, it opens empty the next time.
  useEffect(() => (isOpen ? () => setFiles([]) : undefined), [isOpen]);
  return (
    <Suspense>
      {isOpen && (
        <ImportDialog
          files={files}
          onFiles={setFiles}
          onClose={() => replace(importDialog(null))}
        />
      )}
    </Suspense>
  );
}
