import type { ReactElement } from 'react';
import { z } from 'zod';
import { requiredText } from '../../../shared/contract/fields.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { EntryForm } from './entry-form.tsx';
import { pastedToken } from './use-entry-call.ts';

/** The desktop app has no address bar, so what a link would carry is pasted. */
export function PasteForm({
  label,
  onToken,
}: {
  label: string;
  onToken: (token: string) => void;
}): ReactElement {
  const form = useForm(
    z.object({ pasted: requiredText(`${label} is required!`, 2000).transform(pastedToken) }),
    {
      pasted: '',
    },
  );
  return (
    <EntryForm
      label="Continue"
      busy={false}
      error={null}
      onSubmit={form.submit(({ pasted }) => onToken(encodeURIComponent(pasted)))}
    >
      <TextField label={label} {...form.field('pasted')} />
    </EntryForm>
  );
}
