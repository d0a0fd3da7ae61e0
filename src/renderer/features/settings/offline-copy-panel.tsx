import { Field, ProgressBar, Text } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { TeamStatus } from '../../../shared/desktop-commands.ts';
import { command } from '../../api/desktop.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { number } from '../../components/format.ts';
import { Muted, Panel } from '../../components/layout.tsx';
import { Notice } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';

export function OfflineCopyPanel({ team }: { team: TeamStatus }): ReactElement {
  const { syncedAt, progress, bytes, problem } = team;
  const sync = useMutation({ mutationFn: () => command('catchUp', {}) });
  const busy = sync.isPending || progress !== null;
  return (
    <Panel
      title="Offline copy"
      aside={
        <BusyButton busy={busy} onClick={() => sync.mutate()}>
          Sync now
        </BusyButton>
      }
    >
      {syncedAt === null ? (
        <Text>Not complete yet.</Text>
      ) : (
        <Text>
          Synced <TimeAgo time={new Date(syncedAt).toISOString()} />. It takes{' '}
          {Math.max(bytes / 2 ** 20, 0.1).toFixed(1)} MB.
        </Text>
      )}
      {progress && (
        <Field hint={`${number(progress.done)} of ${number(progress.total)} parts fetched`}>
          <ProgressBar aria-label="Sync" value={progress.done} max={progress.total} />
        </Field>
      )}
      {problem !== null && <Notice intent="warning" title={problem} />}
      <Muted>
        It holds the findings, fix steps and people of every company that you may see, encrypted.
        Logging out deletes it.
      </Muted>
    </Panel>
  );
}
