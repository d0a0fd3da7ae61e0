import { Divider } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useDesktopStatus } from '../../api/desktop.ts';
import { Muted, Stack } from '../../components/layout.tsx';
import { ServerChoice } from '../../components/server-choice.tsx';

/** Says whose login this is, and lets someone with no account here go to their team's server. */
export function ServerEntry(): ReactElement | null {
  const status = useDesktopStatus();
  if (!status) return null;
  const origin = status.team?.origin;
  return (
    <Stack gap="s">
      <Divider />
      <Muted>{origin ? `Team server: ${origin}` : 'Your data is kept on this computer.'}</Muted>
      <ServerChoice origin={origin} />
    </Stack>
  );
}
