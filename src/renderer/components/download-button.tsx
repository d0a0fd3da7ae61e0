import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { RouteInput } from '../../shared/contract/route.ts';
import { BusyButton } from './buttons.tsx';
import { useDownload, type FileRoute } from './use-download.ts';

export function DownloadButton<R extends FileRoute>({
  route,
  input,
  children,
}: {
  route: R;
  input: RouteInput<R>;
  children: string;
}): ReactElement {
  const file = useDownload(route);
  return (
    <BusyButton
      busy={file.isPending}
      icon={<ArrowDownloadRegular />}
      onClick={() => file.mutate(input)}
    >
      {children}
    </BusyButton>
  );
}
