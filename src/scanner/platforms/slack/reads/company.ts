import { ReadError } from '../../../engine/read.ts';
import { detail, type SlackReads } from '../define.ts';

const CONNECT = 'Connect Google Workspace or Microsoft 365, then scan again.';

export const companyReads: SlackReads<'companyDomains' | 'departed'> = {
  companyDomains: detail({
    service: 'Workspace',
    permission: 'team.info',
    on: 'workspace',
    isTransient: true,
    read: async (slack): Promise<readonly string[]> => {
      const { companyDomains = [] } = slack.connection;
      const domains =
        companyDomains.length > 0 ? companyDomains : (await slack.team()).emailDomains;
      if (domains.length > 0) return domains;
      throw new ReadError({
        cause: 'disabled',
        permission: 'team.info',
        message: 'Parapet does not know which email domains are the company’s.',
        cure: CONNECT,
      });
    },
  }),
  departed: detail({
    service: 'Workspace',
    permission: 'directory',
    on: 'workspace',
    isTransient: true,
    read: ({ connection: { directory } }): ReadonlySet<string> => {
      if (directory) return new Set(directory.departedEmails);
      throw new ReadError({
        cause: 'disabled',
        permission: 'directory',
        message: 'No directory is connected, so Parapet cannot tell who has left.',
        cure: CONNECT,
      });
    },
  }),
};
