import { fail, pass } from '../../../engine/rule.ts';
import { script } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import { quoted } from '../../email-dns/quoted.ts';
import { defineRule, owasp } from '../define.ts';
import { endOfLife, TABLE_DATE } from '../end-of-life.ts';

/** Not the digit in AmazonS3, nor a CDN's name for its node, as in ECS (dcb/7F83). */
const VERSION = /\d\.\d|[a-z]\/v?\d+(\s|$)/i;

export const outdated = defineRule({
  code: 'web-outdated-software',
  priority: 2,
  title: 'Upgrade software that is past its end of life',
  description: `Checks the server, language, CMS and library versions that the site announces against a table from ${TABLE_DATE}.`,
  why: 'Its maker no longer fixes the holes that are found in it.',
  steps: [
    'Look up the supported versions of the software that the finding names.',
    'Upgrade a copy of the site and test it, then upgrade the site itself.',
  ],
  guide:
    'Linux distributions backport fixes without changing the version. If yours still supports the package, keep it updated and accept this finding.',
  link: 'https://endoflife.date/',
  benchmarks: [],
  asset: 'site',
  needs: ['software'],
  judge: ({ software }, { now }) => {
    const ended = software.flatMap((each) => {
      const month = endOfLife(each, now);
      return month ? `${each.product} ${each.version} (by ${month})` : [];
    });
    if (ended.length > 0) {
      const caveat = 'Your vendor may still backport fixes.';
      return fail(`Support has ended for ${inWords(ended)}. ${caveat}`, 'public');
    }
    const names = software.map(({ product, version }) => `${product} ${version}`);
    return names.length > 0
      ? pass(`Not past end of life in the table from ${TABLE_DATE}: ${inWords(names)}.`)
      : pass('The site announces no version of any software in the table.');
  },
});

export const versionDisclosure = defineRule({
  code: 'web-version-disclosure',
  priority: 3,
  title: 'Stop announcing software versions',
  description: 'Checks that the Server and X-Powered-By headers give no version number.',
  why: 'Attackers search for sites by the version that they have an exploit for.',
  steps: [
    'Turn off version numbers in the web server.',
    'Remove X-Powered-By. For PHP, set expose_php = Off in php.ini.',
  ],
  guide:
    'This hides old software from Sweeper as well as from attackers, and fixes none of it. Upgrade first.',
  link: owasp('HTTP_Headers'),
  benchmarks: [],
  asset: 'site',
  needs: ['banners'],
  judge: ({ banners }) => {
    const telling = banners.filter((banner) => VERSION.test(banner));
    return telling.length > 0
      ? fail(`The site sends ${inWords(telling.map(quoted))}.`)
      : pass('Neither Server nor X-Powered-By gives a version.');
  },
  fix: () => ({
    nginx: script(
      'server_tokens off;',
      'proxy_hide_header X-Powered-By;',
      'fastcgi_hide_header X-Powered-By;',
    ),
    apache: script(
      '# ServerTokens goes in the main configuration, outside any VirtualHost.',
      'ServerTokens Prod',
      'Header unset X-Powered-By',
      'Header always unset X-Powered-By',
    ),
    caddy: script('header -Server', 'header -X-Powered-By'),
  }),
});
