import { makeStyles, tokens } from '@fluentui/react-components';
import {
  AppsRegular,
  ArrowImportRegular,
  ChannelRegular,
  CloudCubeRegular,
  CloudDatabaseRegular,
  CloudFlowRegular,
  GlobeSearchRegular,
  GlobeShieldRegular,
  GridDotsRegular,
  LaptopShieldRegular,
  PeopleLinkRegular,
  PlugConnectedRegular,
  ShieldLockRegular,
  type FluentIcon,
} from '@fluentui/react-icons';
import { createElement, type ReactElement } from 'react';
import {
  isBuiltIn,
  isImported,
  PLATFORM_NAMES,
  type PlatformCode,
} from '../../../shared/domain/platform.ts';
import { TONE_STYLES } from '../badges.tsx';

/** Every platform that can be connected. Each has its dialogs in features/connectors. */
export const CONNECTORS = [
  {
    platform: 'GWS',
    icon: GridDotsRegular,
    summary: 'Users, 2-Step Verification, Gmail, Drive and apps. Read-only.',
  },
  {
    platform: 'MS365',
    icon: AppsRegular,
    summary: 'Users, MFA, Conditional Access, apps and sharing. Read-only.',
  },
  {
    platform: 'AWS',
    icon: CloudCubeRegular,
    summary: 'Identity, storage, network, databases and logging. Read-only.',
  },
  {
    platform: 'AZURE',
    icon: CloudDatabaseRegular,
    summary: 'Networks, storage, SQL, key vaults and web apps. Read-only.',
  },
  {
    platform: 'GCP',
    icon: CloudFlowRegular,
    summary: 'IAM, buckets, firewalls, instances and Cloud SQL. Read-only.',
  },
  {
    platform: 'SLACK',
    icon: ChannelRegular,
    summary: 'Members, admins, two-factor sign-in and apps. Read-only.',
  },
  {
    platform: 'HALCYON',
    icon: ShieldLockRegular,
    summary: 'Ransomware alerts, agents and their policies. Read-only.',
  },
  {
    platform: 'MICROSOFT_DEFENDER',
    icon: LaptopShieldRegular,
    summary: 'Devices, alerts, antivirus and vulnerabilities. Read-only.',
  },
  {
    platform: 'EMAIL_DNS',
    icon: GlobeShieldRegular,
    summary: 'SPF, DKIM, DMARC and more, for any domain. No sign-in.',
  },
  {
    platform: 'SWEEPER',
    icon: GlobeSearchRegular,
    summary: 'A website’s TLS, headers, exposed files and ports. No sign-in.',
  },
] as const satisfies { platform: PlatformCode; icon: FluentIcon; summary: string }[];

export type Connector = (typeof CONNECTORS)[number];

export function connectorOf(platform: string | null): Connector | undefined {
  return CONNECTORS.find((connector) => connector.platform === platform);
}

const useStyles = makeStyles({
  tile: {
    display: 'grid',
    placeItems: 'center',
    flexShrink: 0,
    width: '32px',
    height: '32px',
    fontSize: tokens.fontSizeBase500,
    borderRadius: tokens.borderRadiusLarge,
    ...TONE_STYLES.brand,
  },
});

function iconOf(platform: PlatformCode): FluentIcon {
  if (isImported(platform)) return ArrowImportRegular;
  return (
    connectorOf(platform)?.icon ?? (isBuiltIn(platform) ? PeopleLinkRegular : PlugConnectedRegular)
  );
}

/** The bare icon, where the platform's name is not beside it. */
export function PlatformGlyph({ platform }: { platform: PlatformCode }): ReactElement {
  return createElement(iconOf(platform), { 'aria-label': PLATFORM_NAMES[platform] });
}

export function PlatformIcon({ platform }: { platform: PlatformCode }): ReactElement {
  return <span className={useStyles().tile}>{createElement(iconOf(platform))}</span>;
}
