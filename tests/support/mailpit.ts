import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './free-port.ts';
import { condaPeer } from './peers.ts';

export const mailpit = await condaPeer('mailpit', 'mailpit');

export type Mailpit = Awaited<ReturnType<typeof startMailpit>>;

export interface Mail {
  subject: string;
  text: string;
  html: string;
  attachments: { FileName: string; ContentType: string; Size: number }[];
  /** The first link in it, which is the button's. */
  link: string | undefined;
  /** What stands on a line of its own to be typed or pasted. */
  code: string | undefined;
}

/** A real SMTP server on loopback that keeps what it is sent. */
export async function startMailpit() {
  const [smtpPort, webPort] = [await freePort(), await freePort()];
  const listen = ['--smtp', `127.0.0.1:${smtpPort}`, '--listen', `127.0.0.1:${webPort}`];
  const child = spawn(
    mailpit.path!,
    [...listen, '--disable-version-check', '--smtp-disable-rdns'],
    { stdio: 'ignore' },
  );
  const exited = once(child, 'exit');
  const api = async (path: string) =>
    (await fetch(`http://127.0.0.1:${webPort}/api/v1/${path}`)).json();
  await until('Mailpit to start', () => api('messages').catch(() => undefined));
  const unread = async (to: string) => {
    const { messages } = await api('messages?limit=1000');
    return messages.filter((each: any) => !each.Read && each.To[0].Address === to).toReversed();
  };

  return {
    smtpPort,
    /** For a Parapet that should send its mail here. */
    env: {
      PARAPET_SMTP_URL: `smtp://127.0.0.1:${smtpPort}?tls=off`,
      PARAPET_MAIL_FROM: 'Parapet <parapet@example.com>',
    },
    /** Waits for the oldest unread mail to an address, and marks it read. */
    async next(to: string, subject = /./): Promise<Mail> {
      const { ID } = await until(`a mail to ${to} about ${subject}`, async () =>
        (await unread(to)).find((each: any) => subject.test(each.Subject)),
      );
      const { Subject, Text, HTML, Attachments } = await api(`message/${ID}`);
      const link = /https?:\/\/\S+/.exec(Text)?.[0];
      return {
        subject: Subject,
        text: Text,
        html: HTML,
        attachments: Attachments,
        link,
        code: /^[\w-]{6,}(?=\r?$)/m.exec(Text)?.[0],
      };
    },
    unreadSubjects: async (to: string): Promise<string[]> =>
      (await unread(to)).map((each: any) => each.Subject),
    async stop() {
      child.kill();
      await exited;
    },
  };
}

async function until(what: string, look: () => Promise<any>) {
  for (let attempt = 0; attempt < 300; attempt++) {
    const found = await look();
    if (found) return found;
    await sleep(100);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
