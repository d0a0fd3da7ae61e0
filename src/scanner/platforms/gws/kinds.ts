import type { AssetKindInfo } from '../../engine/platform.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  customer: {
    name: 'Google Workspace account',
    description: 'The organization itself, with its domains and its super admins.',
    isAccountLevel: true,
  },
  unit: {
    name: 'Organizational unit or group',
    description: 'A set of users that the Admin console gives the same settings.',
  },
  user: {
    name: 'Google user',
    description: 'A person’s account, with their mail, files and calendar.',
  },
};
