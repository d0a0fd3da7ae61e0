import { useEffect, useRef, useState } from 'react';
import {
  LONGEST_ANSWER,
  MOST_MESSAGES,
  streamAssistant,
  type ChatEvent,
  type ChatSubject,
} from '../../../shared/contract/assistant.ts';
import { errorMessage } from '../../../shared/error-message.ts';
import { call, CallError } from '../../api/call.ts';
import { useSession } from '../../api/session.ts';

export interface Subject {
  about: ChatSubject;
  name?: string;
}

export interface Message {
  id: string;
  role: 'user' | 'assistant';
  content: string;
  timestamp: number;
  subject?: Subject;
  /** What the model is looking up now. */
  reading?: string;
  ending?: Extract<ChatEvent, { type: 'end' }>;
  /** The cause and cure of a failure. */
  failure?: string;
}

interface Conversation {
  messages: Message[];
  isWaiting: boolean;
  send: (content: string, subject?: Subject) => void;
  stop: () => void;
  clear: () => void;
}

let lastId = 0;

function newMessage(role: Message['role'], content: string): Message {
  return { id: String(++lastId), role, content, timestamp: Date.now() };
}

function heard(reply: Message, event: ChatEvent): Message {
  if (event.type === 'reading') return { ...reply, reading: event.what };
  if (event.type === 'end') return { ...reply, ending: event };
  return { ...reply, content: reply.content + event.text, reading: undefined };
}

/** It lives in memory only. */
export function useConversation(): Conversation {
  const companyId = useSession().company.id;
  const [messages, setMessages] = useState<Message[]>([]);
  const [awaitedId, setAwaitedId] = useState<string | null>(null);
  const running = useRef<AbortController>(null);
  const stop = (): void => running.current?.abort();
  useEffect(() => () => running.current?.abort(), []);

  async function send(content: string, subject?: Subject): Promise<void> {
    stop();
    const { signal } = (running.current = new AbortController());
    const asked = [...messages, { ...newMessage('user', content), subject }];
    const reply = newMessage('assistant', '');
    const update = (change: (old: Message) => Message): void =>
      setMessages((all) => all.map((each) => (each.id === reply.id ? change(each) : each)));
    setMessages([...asked, reply]);
    setAwaitedId(reply.id);
    const input = {
      messages: asked
        .filter((each) => each.role === 'user' || each.ending)
        .slice(-MOST_MESSAGES)
        .map(({ role, content: text }) => ({ role, content: text.slice(0, LONGEST_ANSWER) })),
      about: asked.findLast((each) => each.subject)?.subject?.about,
    };
    try {
      const onEvent = (event: ChatEvent): void => update((old) => heard(old, event));
      await call(streamAssistant, input, { companyId, signal, onEvent });
    } catch (error) {
      const cure = error instanceof CallError ? error.cure : undefined;
      const failure = [errorMessage(error), cure].join(' ').trim();
      if (!signal.aborted) update((old) => ({ ...old, failure }));
    } finally {
      setAwaitedId((id) => (id === reply.id ? null : id));
    }
  }

  return {
    messages,
    isWaiting: awaitedId !== null,
    send: (content, subject) => void send(content, subject),
    stop,
    clear: () => {
      stop();
      setMessages([]);
    },
  };
}
