import { Button, Switch } from '@fluentui/react-components';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { command } from '../../api/desktop.ts';
import { Muted, Panel } from '../../components/layout.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function DesktopRunning(): ReactElement {
  const { notify, notifyError } = useNotify();
  const atLogin = useQuery({
    queryKey: ['desktop', 'startsAtLogin'],
    queryFn: () => command('startsAtLogin', {}),
    staleTime: 0,
  });
  const save = useMutation({
    mutationFn: (isOn: boolean) => command('setStartAtLogin', { isOn }),
    async onSuccess(_, isOn) {
      if ((await atLogin.refetch()).data === isOn) return;
      notify('warning', 'The system did not change it.', 'Allow Parapet under its login items.');
    },
    onError: notifyError,
  });
  return (
    <Panel
      title="In the background"
      aside={
        <Button onClick={() => void command('openLogs', {}).catch(notifyError)}>
          Open the logs
        </Button>
      }
    >
      <Switch
        label="Start Parapet when I log in, without its window"
        disabled={typeof atLogin.data !== 'boolean'}
        checked={save.isPending ? save.variables : atLogin.data === true}
        onChange={(_, { checked }) => save.mutate(checked)}
      />
      <ErrorNotice error={atLogin.error} />
      <Muted>
        {atLogin.data === null && 'On macOS only an installed Parapet can start at login. '}
        Closing the window leaves Parapet running. Its icon in the tray opens or quits it.
      </Muted>
    </Panel>
  );
}
