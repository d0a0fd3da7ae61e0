import { known } from '../../../engine/parse.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { script, shell } from '../../../engine/snippet.ts';
import { cis, defineRule, learn } from '../define.ts';
import { judgeHttps, judgeNetwork, judgeTls, naming } from './judgements.ts';

const OPEN_SETTINGS =
  'In App Services, choose the app, then Settings, Configuration, General settings.';

export const APP_RULES = [
  defineRule({
    code: 'azure-app-https',
    priority: 2,
    title: 'Serve apps over HTTPS only',
    description: 'Checks that each App Service app redirects HTTP to HTTPS.',
    why: 'Passwords and session cookies sent over plain HTTP can be read and changed on the way.',
    steps: [OPEN_SETTINGS, 'Turn HTTPS Only on, and save.'],
    guide: 'Each custom domain needs a certificate first, or its visitors will see a warning.',
    link: learn('app-service/configure-ssl-bindings'),
    benchmarks: cis('2.1', '9.2'),
    asset: 'app',
    needs: ['site'],
    judge: ({ site }) => judgeHttps(site.isHttpsOnly, 'httpsOnly'),
    // Unlike `az webapp update`, this also takes function apps.
    fix: ({ resource }) => ({
      cli: shell`az resource update --ids ${resource} --set properties.httpsOnly=true`,
    }),
  }),
  defineRule({
    code: 'azure-app-tls',
    priority: 2,
    title: 'Require TLS 1.2 for apps',
    description: 'Checks that each App Service app refuses TLS versions before 1.2.',
    why: 'Old TLS versions have known attacks, and card payment rules forbid them.',
    steps: [OPEN_SETTINGS, 'Set Minimum Inbound TLS Version to 1.2 or later, and save.'],
    guide: 'Current browsers are not affected; very old devices and libraries are.',
    link: learn('app-service/overview-tls'),
    benchmarks: cis('2.1', '9.3'),
    asset: 'app',
    needs: ['siteConfig'],
    judge: ({ siteConfig }) => judgeTls(known(siteConfig.leastTls, 'minTlsVersion')),
    fix: (asset) => ({ cli: `az webapp config set ${naming(asset)} --min-tls-version 1.2` }),
  }),
  defineRule({
    code: 'azure-app-ftp',
    priority: 2,
    title: 'Turn off plain FTP for apps',
    description: 'Checks that no App Service app accepts deployments over unencrypted FTP.',
    why: 'FTP sends the deployment password in the clear, and that password can replace your code.',
    steps: [OPEN_SETTINGS, 'Set FTP state to Disabled, or to FTPS only, and save.'],
    guide: 'The command leaves FTPS on. Reset the publish profile if plain FTP was ever used.',
    link: learn('app-service/deploy-ftp'),
    benchmarks: cis('2.1', '9.9'),
    asset: 'app',
    needs: ['siteConfig'],
    judge: ({ siteConfig: { ftp } }) =>
      known(ftp, 'ftpsState') === 'AllAllowed'
        ? fail('It accepts plain FTP.')
        : pass(ftp === 'Disabled' ? 'FTP is off.' : 'It accepts only FTPS.'),
    fix: (asset) => ({ cli: `az webapp config set ${naming(asset)} --ftps-state FtpsOnly` }),
  }),
  defineRule({
    code: 'azure-aks-public-api',
    priority: 2,
    title: 'Limit who reaches the Kubernetes API',
    description: 'Checks that each AKS cluster is private, or has authorized IP ranges.',
    why: 'A leaked kubeconfig, or a flaw in the API server, can otherwise be used from anywhere.',
    steps: [
      'In Kubernetes services, choose the cluster, then Settings, Networking.',
      'Set authorized IP ranges to those of your office, VPN and pipelines, and save.',
    ],
    guide: 'Include the cluster’s own outbound address if it leaves through a firewall or gateway.',
    link: learn('aks/api-server-authorized-ip-ranges'),
    benchmarks: [],
    asset: 'aks-cluster',
    needs: ['clusterNetwork'],
    judge: ({ clusterNetwork }) => judgeNetwork(clusterNetwork, 'The API server'),
    fix: (asset) => ({
      cli: script(
        '# Set RANGES to the addresses that need access, with commas between them:',
        `az aks update ${naming(asset)} --api-server-authorized-ip-ranges "$RANGES"`,
      ),
    }),
  }),
];
