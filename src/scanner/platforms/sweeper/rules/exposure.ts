import { fail, type Judgement, pass } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, owasp } from '../define.ts';
import type { SiteFacts } from '../facts.ts';
import { DATABASE_PORTS, describePort } from '../services.ts';
import { hidePaths } from './fixes.ts';

const FILES = { benchmarks: [], asset: 'site', link: owasp('Secrets_Management') };
const PORTS = { benchmarks: [], asset: 'site', link: owasp('Network_Segmentation') };

function served(paths: string[], otherwise: string): Judgement {
  return paths.length > 0 ? fail(`Anyone can read ${inWords(paths)}.`, 'public') : pass(otherwise);
}

function reachable(ports: SiteFacts['ports'], isOurs: (port: number) => boolean): Judgement | null {
  const tried = ports.tried.filter(isOurs);
  if (tried.length === 0) return null;
  const open = tried.filter((port) => ports.open.includes(port));
  return open.length > 0
    ? fail(`The host accepts connections on ${inWords(open.map(describePort))}.`, 'public')
    : pass(`No connection was accepted on ${tried.join(', ')}.`);
}

export const git = defineRule({
  ...FILES,
  code: 'web-exposed-git',
  priority: 1,
  title: 'Stop serving the Git repository',
  description: 'Checks whether /.git/HEAD gives a ref or a commit hash.',
  why: 'Anyone can download the site’s source and its history, with every password ever committed.',
  steps: [
    'Block /.git in the web server, and deploy without that folder from now on.',
    'Change every password and key that is anywhere in the repository’s history.',
  ],
  guide: 'Assume that it has been copied: robots ask every site for this path.',
  needs: ['gitFiles'],
  judge: ({ gitFiles }) => served(gitFiles, '/.git/HEAD does not give a Git reference.'),
  fix: () => hidePaths('git', '/[.]git(/|$)'),
});

export const secretsFile = defineRule({
  ...FILES,
  code: 'web-exposed-secrets-file',
  priority: 1,
  title: 'Stop serving settings files and backups',
  description:
    'Checks whether /.env, or a configuration or database backup, gives content of that format.',
  why: 'These files hold database passwords, API keys and customers’ data.',
  steps: [
    'Move the file out of the web root, and block such names in the web server.',
    'Change every password and key in it.',
    'Search the access log for its path, to learn who fetched it.',
  ],
  guide:
    'Parapet read only the first bytes, and kept none. If a database was fetched, you may have a duty to report it.',
  needs: ['secretFiles'],
  judge: ({ secretFiles }) =>
    served(secretFiles, 'None of the usual paths gives a settings file or a backup.'),
  fix: () => hidePaths('secrets', '/[.]env|[.](bak|sql|sqlite3)$'),
});

export const debug = defineRule({
  ...FILES,
  code: 'web-exposed-debug',
  priority: 2,
  title: 'Turn off directory listings and debug pages',
  description: 'Checks for a directory listing, phpinfo, server-status and actuator/env.',
  why: 'They show files that nothing links to, other visitors’ requests, and settings that may hold keys.',
  steps: [
    'Turn off directory listings, and delete any phpinfo page.',
    'Limit status and actuator pages to your own network.',
  ],
  guide: 'Monitoring may read the status page. If so, allow its address alone.',
  link: owasp('Error_Handling'),
  needs: ['debugPages'],
  judge: ({ debugPages }) =>
    served(debugPages, 'None of the usual paths gives a listing or a debug page.'),
  fix: () => {
    const fix = hidePaths('debug', '^/((php)?info[.]php|server-status|actuator/env)');
    return {
      nginx: script('autoindex off;', fix.nginx),
      apache: script('# In the site’s Directory section:', 'Options -Indexes', fix.apache),
      caddy: script('# Also take "browse" off file_server.', fix.caddy),
    };
  },
});

export const databasePort = defineRule({
  ...PORTS,
  code: 'web-open-database-port',
  priority: 1,
  title: 'Close database ports to the internet',
  description: 'Checks whether 1433, 3306, 5432, 6379, 9200, 11211 or 27017 accepts a connection.',
  why: 'Robots try passwords on every database that they can reach, and some databases ask for none.',
  steps: [
    'Block the port in the firewall or security group, for all but the servers that need it.',
    'Make the database listen on 127.0.0.1 or a private address.',
  ],
  guide:
    'The port was tried from the computer that runs Parapet, which your firewall may trust. Ports that Docker publishes bypass ufw.',
  needs: ['ports'],
  judge: ({ ports }) => reachable(ports, (port) => port in DATABASE_PORTS),
});

export const adminPort = defineRule({
  ...PORTS,
  code: 'web-open-admin-port',
  priority: 1,
  title: 'Close remote-access ports to the internet',
  description:
    'Checks whether 23, 445, 2375, 3389, 5900 or another port that you named accepts a connection.',
  why: 'Remote desktop, file sharing and the Docker API give the whole server to whoever gets in.',
  steps: [
    'Set up another way in, such as a VPN or your cloud’s session manager.',
    'Block the port in the firewall or security group, and stop the service if nobody uses it.',
  ],
  guide:
    'Test the other way in first, so as not to lock yourself out. The port was tried from the computer that runs Parapet, which your firewall may trust.',
  needs: ['ports'],
  judge: ({ ports }) => reachable(ports, (port) => !(port in DATABASE_PORTS)),
});
