import { Button } from '@fluentui/react-components';
import { ChatSparkleRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { ChatSubject } from '../../shared/contract/assistant.ts';
import { IconButton } from './buttons.tsx';

export const OPEN_ASSISTANT = 'openVirtualCSO';

/** The detail of the browser event that opens the Virtual CSO. */
export interface AssistantRequest {
  message?: string;
  autoSubmit?: boolean;
  about?: ChatSubject;
  /** Of what it is about. */
  name?: string;
}

const QUESTIONS: Record<ChatSubject['kind'], string> = {
  opportunity: 'How do I fix this?',
  person: 'Why is this person a risk?',
  alert: 'What should I do about this alert?',
};

function openAssistant(detail: AssistantRequest): void {
  dispatchEvent(new CustomEvent(OPEN_ASSISTANT, { detail }));
}

export function AssistantButton(): ReactElement {
  return (
    <IconButton
      label="Virtual CSO"
      icon={<ChatSparkleRegular />}
      onClick={() => openAssistant({})}
    />
  );
}

export function AskButton({
  about,
  name,
  isCompact,
  onAsk,
}: {
  about: ChatSubject;
  name: string;
  isCompact?: boolean;
  /** Closes a drawer that would cover the panel and hold the keyboard. */
  onAsk?: () => void;
}): ReactElement {
  const icon = <ChatSparkleRegular fontSize={16} />;
  function ask(): void {
    onAsk?.();
    openAssistant({ message: QUESTIONS[about.kind], autoSubmit: true, about, name });
  }
  return isCompact ? (
    <IconButton label="Ask about this" size="small" icon={icon} onClick={ask} />
  ) : (
    <Button size="small" icon={icon} onClick={ask}>
      Ask about this
    </Button>
  );
}
