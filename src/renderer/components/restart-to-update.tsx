import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { command } from '../api/desktop.ts';
import { BusyButton } from './buttons.tsx';
import { useNotify } from './use-notify.tsx';

export function RestartToUpdate({ size }: { size?: 'small' }): ReactElement {
  const restart = useMutation({
    mutationFn: () => command('restartToUpdate', {}),
    onError: useNotify().notifyError,
  });
  return (
    <BusyButton
      size={size}
      appearance="primary"
      busy={restart.isPending}
      onClick={() => restart.mutate()}
    >
      Restart to update
    </BusyButton>
  );
}
