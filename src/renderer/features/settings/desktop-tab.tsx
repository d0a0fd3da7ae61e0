import { Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { DesktopStatus } from '../../../shared/desktop-commands.ts';
import { useDesktopStatus } from '../../api/desktop.ts';
import { Muted, Panel } from '../../components/layout.tsx';
import { ServerChoice } from '../../components/server-choice.tsx';
import { Loading, Notice } from '../../components/states.tsx';
import { DesktopNotifications } from './desktop-notifications.tsx';
import { DesktopRunning } from './desktop-running.tsx';
import { DesktopUpdates } from './desktop-updates.tsx';
import { OfflineCopyPanel } from './offline-copy-panel.tsx';

const STORES: Record<DesktopStatus['secretStore'], string> = {
  keychain: "In this computer's keychain.",
  'encrypted-file': 'In files that the operating system encrypts for your user.',
  file: 'In files that only your user can read, not encrypted.',
};

export function DesktopTab(): ReactElement {
  const status = useDesktopStatus();
  if (!status) return <Loading label="Loading" />;
  const { team, preferences, secretStore, update } = status;
  return (
    <>
      <Panel title="Where your data is">
        <Text style={{ overflowWrap: 'anywhere' }}>
          {team
            ? `On the team server at ${team.origin}.`
            : 'On this computer, so everything but scanning works offline.'}
        </Text>
        <ServerChoice origin={team?.origin} />
      </Panel>
      {team && <OfflineCopyPanel team={team} />}
      <DesktopNotifications preferences={preferences} />
      <DesktopRunning />
      <DesktopUpdates {...update} />
      <Panel title="Where secrets are kept">
        {secretStore === 'file' ? (
          <Notice intent="warning" title={STORES.file}>
            There was no keychain when Parapet first started. Use disk encryption.
          </Notice>
        ) : (
          <Text>{STORES[secretStore]}</Text>
        )}
        <Muted>
          They are your session, and the key that encrypts saved credentials and the offline copy.
        </Muted>
      </Panel>
    </>
  );
}
