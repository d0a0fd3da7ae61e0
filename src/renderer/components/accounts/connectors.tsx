import { makeStyles, tokens } from '@fluentui/react-components';
import { CloudCubeRegular, PlugConnectedRegular, type FluentIcon } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { PlatformCode } from '../../../shared/domain/platform.ts';
import { TONE_STYLES } from '../badges.tsx';

/** Every platform that can be connected. Each has its dialogs in features/connectors. */
export const CONNECTORS = [
  {
    platform: 'AWS',
    icon: CloudCubeRegular,
    summary: 'Identity, storage, network, databases and logging. Read-only.',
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

export function PlatformIcon({ platform }: { platform: PlatformCode }): ReactElement {
  const Icon = connectorOf(platform)?.icon ?? PlugConnectedRegular;
  return (
    <span className={useStyles().tile}>
      <Icon />
    </span>
  );
}
