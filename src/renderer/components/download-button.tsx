import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { z } from 'zod';
import type { download } from '../../shared/contract/fields.ts';
import type { Route, RouteInput } from '../../shared/contract/route.ts';
import { useCompanyMutation } from '../api/company-data.ts';
import { BusyButton } from './buttons.tsx';
import { saveFile } from './save-file.ts';
import { useNotify } from './use-notify.tsx';

export function DownloadButton<R extends Route<z.ZodObject, typeof download>>({
  route,
  input,
  children,
}: {
  route: R;
  input: RouteInput<R>;
  children: string;
}): ReactElement {
  const { notifyError: onError } = useNotify();
  const file = useCompanyMutation(route, { onSuccess: saveFile, onError });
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
