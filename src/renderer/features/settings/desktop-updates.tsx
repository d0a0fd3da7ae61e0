import { Button, Field, ProgressBar, Text } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { describeUpdate, updateFeed, type UpdateStatus } from '../../../shared/updates.ts';
import { command } from '../../api/desktop.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Panel } from '../../components/layout.tsx';
import { RestartToUpdate } from '../../components/restart-to-update.tsx';
import { Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { PanelForm } from './panel-form.tsx';

const feedForm = z.object({ url: updateFeed });

export function DesktopUpdates({ runningVersion, feed, step }: UpdateStatus): ReactElement {
  const check = useMutation({
    mutationFn: () => command('checkForUpdates', {}),
    onError: useNotify().notifyError,
  });
  const isInstalled = step.is !== 'not-installed';
  const checkButton = (
    <BusyButton
      busy={step.is === 'checking' || step.is === 'downloading'}
      onClick={() => check.mutate()}
    >
      Check for updates
    </BusyButton>
  );
  return (
    <Panel
      title="Updates"
      aside={step.is === 'ready' ? <RestartToUpdate /> : isInstalled && feed && checkButton}
    >
      <Text aria-live="polite">
        This is version {runningVersion}. {!('problem' in step) && describeUpdate(step)}
      </Text>
      {'problem' in step && <Notice intent="error" title={describeUpdate(step)} />}
      {step.is === 'downloading' && (
        <Field hint={`${step.percent}%`}>
          <ProgressBar aria-label="Update" value={step.percent} max={100} />
        </Field>
      )}
      {feed?.from === 'environment' ? (
        <Muted>The feed is set by PARAPET_UPDATE_FEED on this computer.</Muted>
      ) : (
        isInstalled && <FeedForm key={feed?.url} feed={feed} />
      )}
    </Panel>
  );
}

function FeedForm({ feed }: Pick<UpdateStatus, 'feed'>): ReactElement {
  const form = useForm(feedForm, { url: feed?.url ?? '' });
  const save = useMutation({
    mutationFn: (url: string | null) => command('setUpdateFeed', { url }),
    onError: form.fail,
  });
  return (
    <PanelForm
      submitLabel="Save feed"
      busy={save.isPending}
      error={form.error}
      onSubmit={form.submit(({ url }) => save.mutate(url))}
      actions={
        feed?.from === 'preference' && <Button onClick={() => save.mutate(null)}>Reset</Button>
      }
    >
      <TextField
        label="Update feed"
        hint="The folder where your installers are published."
        {...form.field('url')}
      />
    </PanelForm>
  );
}
