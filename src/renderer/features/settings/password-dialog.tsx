import { Button } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { z } from 'zod';
import type { Route, RouteInput, RouteOutput } from '../../../shared/contract/route.ts';
import { listSessions } from '../../../shared/contract/account.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { TextField, useForm, type Form } from '../../components/form.tsx';
import { FormDialog, Modal } from '../../components/overlays.tsx';

/** Makes one of the calls that ask for the user's password again. */
export function PasswordDialog<R extends Route, Name extends string = never>({
  title,
  submitLabel,
  route,
  initial,
  fixed,
  fields,
  onDone,
  onClose,
  children,
}: {
  title: string;
  submitLabel: string;
  route: R;
  /** The other text fields, and how they start. */
  initial?: Record<Name, string>;
  fields?: (field: Form<Name, unknown>['field']) => ReactNode;
  /** Input that is not typed. */
  fixed?: Partial<RouteInput<R>>;
  onDone: (output: RouteOutput<R>) => void;
  onClose: () => void;
  children?: ReactNode;
}): ReactElement {
  const schema = route.input.transform((values) => values as RouteInput<R>) as z.ZodType<
    RouteInput<R>
  >;
  const form = useForm(
    z.preprocess((values: object) => ({ ...values, ...fixed }), schema),
    {
      currentPassword: '',
      ...initial,
    } as Record<Name | 'currentPassword', string>,
  );
  const send = useCompanyMutation(route, {
    refreshes: [listSessions],
    onSuccess: onDone,
    onError: form.fail,
  });
  return (
    <FormDialog
      title={title}
      width={472}
      submitLabel={submitLabel}
      busy={send.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(send.mutate)}
    >
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        {...form.field('currentPassword')}
      />
      {fields?.(form.field)}
      {children}
    </FormDialog>
  );
}

/** Shows something that cannot be shown again, so a stray click outside does not close it. */
export function ShownOnce({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <Modal
      title={title}
      width={472}
      onClose={onClose}
      onSubmit={onClose}
      actions={
        <Button type="submit" appearance="primary">
          Done
        </Button>
      }
    >
      {children}
    </Modal>
  );
}
