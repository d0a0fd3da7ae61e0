import { lazy, Suspense, useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { OPEN_ASSISTANT, type AssistantRequest } from '../../components/ask-button.tsx';
import { Notice } from '../../components/states.tsx';
import type { PanelProps } from './chat-panel.tsx';

const ChatPanel = lazy<ComponentType<PanelProps>>(async () => ({
  default: await import('./chat-panel.tsx').then(
    (module) => module.ChatPanel,
    () => Unloaded,
  ),
}));

function Unloaded(): ReactElement {
  return (
    <Notice intent="error" title="The Virtual CSO could not be opened.">
      Check that the Parapet server is running, then reload.
    </Notice>
  );
}

/** Loads the panel at the first request. Key it by company, so that no conversation crosses over. */
export function Assistant(): ReactElement | null {
  const [request, setRequest] = useState<AssistantRequest | null>(null);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const open = (event: Event): void => {
      setRequest({ ...(event as CustomEvent<AssistantRequest | null>).detail });
      setOpen(true);
    };
    addEventListener(OPEN_ASSISTANT, open);
    return () => removeEventListener(OPEN_ASSISTANT, open);
  }, []);
  return (
    request && (
      <Suspense>
        <ChatPanel request={request} isOpen={isOpen} onClose={() => setOpen(false)} />
      </Suspense>
    )
  );
}
