import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Route, RouteInput } from '../../shared/contract/route.ts';
import { useCompanyMutation } from '../api/company-data.ts';
import { FormDialog } from './overlays.tsx';

/** Asks before making one call that cannot be taken back. */
export function ConfirmButton<R extends Route>({
  verb,
  subject,
  route,
  input,
  refreshes,
  onDone,
  children,
}: {
  verb: string;
  subject: string;
  route: R;
  input: RouteInput<R>;
  refreshes: readonly Route[];
  onDone?: () => void;
  /** What will happen. */
  children: ReactNode;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const action = useCompanyMutation(route, {
    refreshes,
    onSuccess: () => {
      setOpen(false);
      onDone?.();
    },
  });
  const open = (): void => {
    action.reset();
    setOpen(true);
  };
  return (
    <>
      <Button size="small" aria-label={`${verb} ${subject}`} onClick={open}>
        {verb}
      </Button>
      {isOpen && (
        <FormDialog
          title={`${verb} ${subject}?`}
          width={472}
          submitLabel={verb}
          busy={action.isPending}
          error={action.error}
          onClose={() => setOpen(false)}
          onSubmit={() => action.mutate(input)}
        >
          <div>{children}</div>
        </FormDialog>
      )}
    </>
  );
}
