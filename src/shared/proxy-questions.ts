import { errorMessage } from './error-message.ts';

// Only Electron's main process knows the system's proxy. The embedded server asks it by message,
// and the job thread asks the server in the same way.

export interface ProxyQuestion {
  type: 'which-proxy';
  id: number;
  origin: string;
}

export type ProxyAnswer = { type: 'proxy'; id: number } & ({ rules: string } | { problem: string });

type Resolve = (origin: string) => Promise<string>;

export function createProxyAsker(send: (question: ProxyQuestion) => void): {
  ask: Resolve;
  hear: (answer: ProxyAnswer) => void;
} {
  const waiting = new Map<number, (answer: ProxyAnswer) => void>();
  let lastId = 0;
  return {
    async ask(origin) {
      const id = ++lastId;
      const answer = await new Promise<ProxyAnswer>((resolve) => {
        waiting.set(id, resolve);
        send({ type: 'which-proxy', id, origin });
      });
      waiting.delete(id);
      if ('problem' in answer) throw new Error(answer.problem);
      return answer.rules;
    },
    hear: (answer) => waiting.get(answer.id)?.(answer),
  };
}

export function answerProxyQuestion(
  { id, origin }: ProxyQuestion,
  resolve: Resolve,
): Promise<ProxyAnswer> {
  return resolve(origin).then(
    (rules) => ({ type: 'proxy', id, rules }),
    (error: unknown) => ({ type: 'proxy', id, problem: errorMessage(error) }),
  );
}
