import { Button, makeStyles, Text, Textarea, tokens } from '@fluentui/react-components';
import {
  BroomRegular,
  ChatSparkleRegular,
  DismissRegular,
  SendRegular,
  StopRegular,
} from '@fluentui/react-icons';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { getAssistantModel, LONGEST_QUESTION } from '../../../shared/contract/assistant.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import type { AssistantRequest } from '../../components/ask-button.tsx';
import { IconButton } from '../../components/buttons.tsx';
import {
  HAIRLINE,
  Heading,
  Muted,
  PHONE,
  PHONE_QUERY,
  Row,
  Stack,
} from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { ChatMessage } from './chat-message.tsx';
import { useConversation, type Subject } from './use-conversation.ts';

const SUGGESTIONS = [
  'What should I fix first?',
  'Why this grade?',
  'What changed this week?',
  'Who is riskiest?',
];

const useStyles = makeStyles({
  panel: {
    position: 'fixed',
    inset: `auto ${tokens.spacingHorizontalL} ${tokens.spacingVerticalL} auto`,
    zIndex: 10,
    flexDirection: 'column',
    boxSizing: 'border-box',
    width: '440px',
    height: 'min(680px, 100dvh - 88px)',
    margin: 0,
    padding: 0,
    color: 'inherit',
    backgroundColor: tokens.colorNeutralBackground1,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
    boxShadow: tokens.shadow28,
    outlineStyle: 'none',
    '&[open]': { display: 'flex' },
    [PHONE]: { inset: 0, width: 'auto', height: 'auto', borderRadius: 0 },
  },
  header: { padding: tokens.spacingHorizontalM, borderBottom: HAIRLINE },
  mark: { color: tokens.colorBrandForeground1, fontSize: tokens.fontSizeBase600 },
  log: {
    display: 'flex',
    flexDirection: 'column',
    gap: tokens.spacingVerticalM,
    flexGrow: 1,
    overflowY: 'auto',
    scrollPaddingTop: tokens.spacingVerticalM,
    padding: tokens.spacingHorizontalM,
  },
  footer: { padding: tokens.spacingHorizontalM, borderTop: HAIRLINE },
  input: { flexGrow: 1 },
});

export interface PanelProps {
  request: AssistantRequest;
  isOpen: boolean;
  onClose: () => void;
}

export function ChatPanel({ request, isOpen, onClose }: PanelProps): ReactElement {
  const styles = useStyles();
  const { messages, isWaiting, send, stop, clear } = useConversation();
  const [draft, setDraft] = useState<{ text: string; subject?: Subject }>({ text: '' });
  const panel = useRef<HTMLDialogElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const opener = useRef<Element>(null);

  function submit(text: string, subject?: Subject): void {
    if (text.trim() === '') return;
    // The input is about to be disabled, which would drop the keyboard out of the panel.
    panel.current?.focus();
    send(text.trim(), subject);
    setDraft({ text: '' });
  }

  function close(): void {
    onClose();
    if (opener.current instanceof HTMLElement) opener.current.focus();
  }

  const obey = useEffectEvent(({ message, autoSubmit, about, name }: AssistantRequest) => {
    opener.current = document.activeElement;
    const subject = about && { about, name };
    const text = typeof message === 'string' ? message.slice(0, LONGEST_QUESTION) : '';
    if (text && autoSubmit) return submit(text, subject);
    if (text) setDraft({ text, subject });
    return (isWaiting ? panel : input).current?.focus();
  });
  // In a later task, once a drawer that is closing has given its focus back.
  useEffect(() => {
    const timer = setTimeout(() => obey(request));
    return () => clearTimeout(timer);
  }, [request]);

  useEffect(() => {
    const isOurs = [panel.current, document.body].some((each) => each === document.activeElement);
    if (!isWaiting && isOurs) input.current?.focus();
  }, [isWaiting]);

  // An answer is read from its start, so the view follows it only until the question is at the top.
  useEffect(() => {
    if (messages.length > 0) log.current?.children[messages.length - 2]?.scrollIntoView();
  }, [messages]);

  // On a phone it covers the page that a link leads to.
  const { key: place } = useLocation();
  const [placeAtOpening, setPlaceAtOpening] = useState({ request, place });
  if (placeAtOpening.request !== request) setPlaceAtOpening({ request, place });
  const leave = useEffectEvent(onClose);
  useEffect(() => {
    if (place !== placeAtOpening.place && matchMedia(PHONE_QUERY).matches) leave();
  }, [place, placeAtOpening]);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape closes a dialog.
    <dialog
      ref={panel}
      open={isOpen}
      tabIndex={-1}
      aria-label="Virtual CSO"
      className={styles.panel}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <Row className={styles.header}>
        <ChatSparkleRegular className={styles.mark} />
        <Stack grow>
          <Heading>Virtual CSO</Heading>
          <Muted>Ready to help</Muted>
        </Stack>
        {messages.length > 0 && (
          <IconButton
            label="New conversation"
            icon={<BroomRegular />}
            onClick={() => {
              clear();
              (isWaiting ? panel : input).current?.focus();
            }}
          />
        )}
        <Button appearance="subtle" aria-label="Close" icon={<DismissRegular />} onClick={close} />
      </Row>
      <div
        ref={log}
        role="log"
        aria-label="Conversation"
        aria-busy={isWaiting}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
        tabIndex={0}
        className={styles.log}
      >
        {messages.map((message) => (
          <ChatMessage
            key={message.id}
            message={message}
            isPending={isWaiting && message === messages.at(-1)}
          />
        ))}
        {messages.length === 0 && <Suggestions onChoose={submit} />}
      </div>
      <Stack gap="xs" className={styles.footer}>
        <Row>
          <Textarea
            ref={input}
            aria-label="Message"
            placeholder="Ask about your security"
            className={styles.input}
            maxLength={LONGEST_QUESTION}
            disabled={isWaiting}
            value={draft.text}
            onChange={(_, { value }) => setDraft({ ...draft, text: value })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              submit(draft.text, draft.subject);
            }}
          />
          <Button
            appearance={isWaiting ? 'secondary' : 'primary'}
            aria-label={isWaiting ? 'Stop' : 'Send'}
            icon={isWaiting ? <StopRegular /> : <SendRegular />}
            disabledFocusable={!isWaiting && draft.text.trim() === ''}
            onClick={() => (isWaiting ? stop() : submit(draft.text, draft.subject))}
          />
        </Row>
        <ModelNote />
      </Stack>
    </dialog>
  );
}

function Suggestions({ onChoose }: { onChoose: (question: string) => void }): ReactElement {
  return (
    <Stack gap="m">
      <Text>
        Ask about this company’s findings, grade and people. I can read them, and change nothing.
      </Text>
      <Row wrap>
        {SUGGESTIONS.map((question) => (
          <Button key={question} size="small" shape="circular" onClick={() => onChoose(question)}>
            {question}
          </Button>
        ))}
      </Row>
    </Stack>
  );
}

function ModelNote(): ReactElement | null {
  const { data } = useCompanyQuery(getAssistantModel, {});
  const { seesSettings } = useSession();
  if (!data) return null;
  return (
    <Muted>
      {data.data
        ? `Questions, and what it reads, go to ${new URL(data.data.baseUrl).host}. It can be wrong.`
        : 'No model is in use, so nothing leaves Parapet.'}{' '}
      {seesSettings && (
        <AppLink inline to="/setting?tab=assistant">
          Settings
        </AppLink>
      )}
    </Muted>
  );
}
