import type { AssetKindInfo } from '../../engine/platform.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  workspace: {
    name: 'Slack workspace',
    description: 'The workspace itself, and who runs it.',
    isAccountLevel: true,
  },
  member: { name: 'Slack member', description: 'The account of an owner, admin, member or guest.' },
  app: {
    name: 'Slack app',
    description: 'An app or integration that the workspace’s log shows as installed.',
  },
};
