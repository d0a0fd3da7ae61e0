import type { AssetKindInfo } from '../../engine/platform.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  tenant: {
    name: 'Microsoft 365 tenant',
    description: 'The organization itself, with its sign-in, consent and sharing settings.',
    isAccountLevel: true,
  },
  user: { name: 'User', description: 'A member’s or a guest’s account in Microsoft Entra ID.' },
  domain: {
    name: 'Domain',
    description: 'A domain name that the tenant uses for sign-in and mail.',
  },
  group: {
    name: 'Microsoft 365 group',
    description: 'A team’s shared mailbox, files and site, with the people who may use them.',
  },
  application: {
    name: 'App registration',
    description: 'An application that your company registered, with the secrets it signs in by.',
  },
  'enterprise-app': {
    name: 'Enterprise application',
    description: 'Your own or another vendor’s application, with the access that it was granted.',
  },
};
