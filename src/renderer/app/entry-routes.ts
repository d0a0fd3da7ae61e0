import { pagesOf } from './lazy-page.ts';

export const SIGNED_OUT_PAGES = pagesOf(() => import('../features/auth/login-page.tsx'), {
  login: 'LoginPage',
  'appSumo-signup': 'AppSumoPage',
});

/** For anyone, signed in or not. */
export const OPEN_PAGES = [
  ...pagesOf(() => import('../features/auth/invite-pages.tsx'), {
    invite: 'PasteInvitePage',
    'invite/:token': 'InvitePage',
    inviteExpired: 'InviteExpiredPage',
  }),
  ...pagesOf(() => import('../features/auth/verify-pages.tsx'), {
    almost: 'AlmostPage',
    'email-verify': 'EmailVerifyPage',
    'unsubscribe/success': 'UnsubscribePage',
  }),
  ...pagesOf(() => import('../features/auth/sso.tsx'), { sso: 'SsoReturnPage' }),
  ...pagesOf(() => import('../features/auth/reset-page.tsx'), { 'reset-password': 'ResetPage' }),
  ...pagesOf(() => import('../features/connectors/slack-directory.tsx'), {
    'slack/install': 'SlackDirectoryPage',
  }),
  ...pagesOf(() => import('../features/standalone/legal-pages.tsx'), {
    eula: 'EulaPage',
    'privacy-policy': 'PrivacyPage',
  }),
  ...pagesOf(() => import('../features/standalone/consent-pages.tsx'), {
    'azurecloud/auth': 'AzureReturnPage',
    'admin-consent/azurecloud/success': 'AzureConsentGrantedPage',
    'admin-consent/azurecloud/error': 'AzureConsentRefusedPage',
    'admin-consent/success': 'ConsentGrantedPage',
    'admin-consent/error': 'ConsentRefusedPage',
    'connection-error/:code': 'ConnectionErrorPage',
  }),
];
