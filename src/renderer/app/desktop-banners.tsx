import { Button, ProgressBar, Text } from '@fluentui/react-components';
import { ArrowDownloadRegular, ArrowSyncRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { ServerCrash } from '../../shared/desktop-commands.ts';
import { describeUpdate, type UpdateStep } from '../../shared/updates.ts';
import { command, useDesktopStatus } from '../api/desktop.ts';
import { dateTime } from '../components/format.ts';
import { Row } from '../components/layout.tsx';
import { RestartToUpdate } from '../components/restart-to-update.tsx';
import { useNotify } from '../components/use-notify.tsx';
import { Banner } from './banners.tsx';

/** Outside the components, which a change of company replaces. */
const useDismissed = create<{ crashAt?: number; version?: string }>(() => ({}));

export function DesktopBanners(): ReactElement | null {
  const status = useDesktopStatus();
  if (!status) return null;
  return (
    <>
      {status.serverCrash && <CrashBanner {...status.serverCrash} />}
      <UpdateBanner step={status.update.step} />
    </>
  );
}

function CrashBanner({ at, isBack }: ServerCrash): ReactElement | null {
  const { notifyError } = useNotify();
  if (useDismissed().crashAt === at) return null;
  return (
    <Banner label="Server restart" tone="warning">
      <Row grow>
        <ArrowSyncRegular fontSize={16} />
        <Text size={200}>
          <strong>
            Parapet's server stopped, and {isBack ? 'was restarted' : 'is restarting'}.
          </strong>{' '}
          A change made at {dateTime(at)} may not have been saved.
        </Text>
      </Row>
      <Row>
        <Button size="small" onClick={() => void command('openLogs', {}).catch(notifyError)}>
          Open the logs
        </Button>
        {isBack && (
          <Button size="small" onClick={() => useDismissed.setState({ crashAt: at })}>
            Dismiss
          </Button>
        )}
      </Row>
    </Banner>
  );
}

function UpdateBanner({ step }: { step: UpdateStep }): ReactElement | null {
  const dismissed = useDismissed();
  if (step.is !== 'downloading' && step.is !== 'ready') return null;
  if (dismissed.version === step.version) return null;
  return (
    <Banner label="Update" tone={step.is === 'ready' && step.problem ? 'warning' : 'brand'}>
      <Row grow>
        <ArrowDownloadRegular fontSize={16} />
        <Text size={200} weight="semibold" style={{ overflowWrap: 'anywhere' }}>
          {describeUpdate(step)}
        </Text>
      </Row>
      {step.is === 'downloading' ? (
        <ProgressBar aria-label="Download" value={step.percent} max={100} style={{ width: 120 }} />
      ) : (
        <Row>
          <RestartToUpdate size="small" />
          <Button size="small" onClick={() => useDismissed.setState({ version: step.version })}>
            Later
          </Button>
        </Row>
      )}
    </Banner>
  );
}
