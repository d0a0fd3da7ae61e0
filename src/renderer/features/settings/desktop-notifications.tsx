import { Switch } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Preferences } from '../../../shared/desktop-commands.ts';
import { quietHours, type QuietHours } from '../../../shared/domain/quiet-hours.ts';
import { setPreferences } from '../../api/desktop.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Panel, Stack } from '../../components/layout.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PanelForm } from './panel-form.tsx';

const AT_NIGHT: QuietHours = { from: '22:00', to: '07:00' };

export function DesktopNotifications({ preferences }: { preferences: Preferences }): ReactElement {
  const save = useMutation({ mutationFn: setPreferences, onError: useNotify().notifyError });
  const shown = save.isPending ? { ...preferences, ...save.variables } : preferences;
  return (
    <Panel title="System notifications">
      <Stack>
        <Switch
          label="Show my notifications on this computer, even with the window closed"
          checked={shown.showsNotifications}
          onChange={(_, { checked }) => save.mutate({ showsNotifications: checked })}
        />
        <Switch
          label="Hold them during quiet hours"
          disabled={!shown.showsNotifications}
          checked={shown.quietHours !== null}
          onChange={(_, { checked }) => save.mutate({ quietHours: checked ? AT_NIGHT : null })}
        />
      </Stack>
      {shown.showsNotifications && shown.quietHours && <QuietHoursForm saved={shown.quietHours} />}
      <Muted>Choose which alerts you get under Notifications.</Muted>
    </Panel>
  );
}

function QuietHoursForm({ saved }: { saved: QuietHours }): ReactElement {
  const { notify } = useNotify();
  const form = useForm(quietHours, saved);
  const save = useMutation({
    mutationFn: setPreferences,
    onSuccess: () => notify('success', 'Quiet hours saved.'),
    onError: form.fail,
  });
  return (
    <PanelForm
      busy={save.isPending}
      error={form.error}
      onSubmit={form.submit((hours) => save.mutate({ quietHours: hours }))}
    >
      <TextField label="From" type="time" {...form.field('from')} />
      <TextField label="Until" type="time" {...form.field('to')} />
    </PanelForm>
  );
}
