import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, type Form } from '../../components/form.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { ErrorNotice } from '../../components/states.tsx';

const useStyles = makeStyles({
  form: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: tokens.spacingVerticalM },
  pair: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
  },
  submit: { marginTop: tokens.spacingVerticalXS },
});

export function EntryForm({
  label,
  busy,
  error,
  onSubmit,
  children,
}: {
  label: string;
  busy: boolean;
  error: Error | null;
  onSubmit: () => void;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <PlainForm busy={busy} className={styles.form} onSubmit={onSubmit}>
      {children}
      <ErrorNotice error={error} />
      <BusyButton type="submit" appearance="primary" busy={busy} className={styles.submit}>
        {label}
      </BusyButton>
    </PlainForm>
  );
}

export function NameFields({
  field,
}: Pick<Form<'firstName' | 'lastName', unknown>, 'field'>): ReactElement {
  return (
    <div className={useStyles().pair}>
      <TextField label="First Name" autoComplete="given-name" {...field('firstName')} />
      <TextField label="Last Name" autoComplete="family-name" {...field('lastName')} />
    </div>
  );
}
