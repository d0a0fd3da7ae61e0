import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, HELP } from '../define.ts';

const ADMIN_SCOPE = /^admin($|\.)/;
/** `read` and `client` are the old scopes that hold all the history scopes. */
const READING_SCOPE = /:history$|^(files:read|read|client)$/;

export const riskyApp = defineRule({
  code: 'slack-risky-app',
  priority: 2,
  title: 'Review Slack apps that read messages or files',
  description: 'Checks that no installed app holds the admin scope, a history scope or files:read.',
  why: 'What such an app reads is kept by its vendor, and leaks when the vendor is breached.',
  steps: [
    'In Slack, open Admin > Apps and workflows, and choose the app under Installed apps.',
    'If it is not needed, choose Remove App on its Configuration tab.',
    'Under App Management Settings, require approval for new apps.',
  ],
  guide:
    'Exempt the apps that you have reviewed. Removing one stops its workflows and notifications.',
  link: `${HELP}/360003125231-Remove-apps-and-custom-integrations-from-your-workspace`,
  benchmarks: [],
  asset: 'app',
  needs: ['app'],
  judge: ({ app }) => {
    const admin = app.scopes.filter((scope) => ADMIN_SCOPE.test(scope));
    const risky = [...admin, ...app.scopes.filter((scope) => READING_SCOPE.test(scope))];
    return risky.length > 0
      ? fail(`Holds ${inWords(risky)}.`, admin.length > 0 ? 'privileged' : 'none')
      : pass('Holds no scope to administer the workspace, or to read its history or files.');
  },
});
