import type { Delivery } from '../../shared/contract/fields.ts';
import { smtpSettings, type SmtpSettings } from '../../shared/contract/operator.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Core } from '../services.ts';
import { render, type Letter } from './render.ts';

export interface Mailer {
  isFromEnvironment: boolean;
  isSetUp: (db: ServerDb) => Promise<boolean>;
  settings: (db: ServerDb) => Promise<SmtpSettings | undefined>;
  save: (db: ServerDb, settings: SmtpSettings | null) => Promise<void>;
  /** Never rejects. Call it outside any transaction. `through` tries settings that are not saved. */
  send: (to: string, letter: Letter, through?: SmtpSettings) => Promise<Delivery>;
}

const TIMEOUT_MS = 15_000;
const settingsColumn = jsonColumn(smtpSettings);

export function createMailer(
  { database, vault, log }: Pick<Core, 'database' | 'vault' | 'log'>,
  fromEnvironment: SmtpSettings | undefined,
): Mailer {
  async function settings(db: ServerDb): Promise<SmtpSettings | undefined> {
    if (fromEnvironment) return fromEnvironment;
    const row = await db
      .selectFrom('server_settings')
      .selectAll()
      .where('name', '=', 'smtp')
      .executeTakeFirst();
    const password = row?.secret ? vault.open(row.secret, 'smtp') : null;
    return row && { ...settingsColumn.read(row.value), password: password ?? undefined };
  }

  return {
    isFromEnvironment: fromEnvironment !== undefined,
    settings,
    isSetUp: async (db) => (await settings(db)) !== undefined,
    async save(db, smtp) {
      await db.deleteFrom('server_settings').where('name', '=', 'smtp').execute();
      if (!smtp) return;
      const { password, ...shown } = smtp;
      const secret = password ? vault.seal(password, 'smtp') : null;
      await db
        .insertInto('server_settings')
        .values({ name: 'smtp', value: settingsColumn.write(shown), secret })
        .execute();
    },
    async send(to, letter, through) {
      try {
        const smtp = through ?? (await database.read(settings));
        if (smtp) await deliver(smtp, to, letter);
        return { isSent: smtp !== undefined, error: null };
      } catch (error) {
        log.warn(`A mail was not sent: ${errorMessage(error)}`);
        return { isSent: false, error: `The mail was not sent: ${errorMessage(error)}` };
      }
    },
  };
}

export function requireSent({ isSent, error }: Delivery): void {
  if (isSent) return;
  throw new AppError('MAIL_FAILED', error ?? 'This server is not set up to send mail.', {
    cure: "This server's operator can check the SMTP server under Settings, Mail.",
  });
}

async function deliver(smtp: SmtpSettings, to: string, letter: Letter): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    host: smtp.host,
    port: smtp.port,
    secure: smtp.security === 'tls',
    requireTLS: smtp.security === 'starttls',
    ignoreTLS: smtp.security === 'none',
    auth: smtp.user ? { user: smtp.user, pass: smtp.password } : undefined,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  await transport.sendMail({
    from: smtp.from,
    to: { name: '', address: to },
    ...render(letter),
    attachments: letter.attachments?.map(({ filename, content }) => ({
      filename,
      content: Buffer.from(content),
    })),
    list: letter.unsubscribeUrl === undefined ? undefined : { unsubscribe: letter.unsubscribeUrl },
  });
}
