import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, type Form } from '../../components/form.tsx';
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
    <form
      noValidate
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit();
      }}
    >
      {children}
      <ErrorNotice error={error} />
      <BusyButton type="submit" appearance="primary" busy={busy} className={styles.submit}>
        {label}
      </BusyButton>
    </form>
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

export function NewPasswordField({
  label = 'Password',
  field,
}: Pick<Form<'password', unknown>, 'field'> & { label?: string }): ReactElement {
  return (
    <TextField
      label={label}
      type="password"
      autoComplete="new-password"
      hint="At least 8 characters; 15 or more is better."
      {...field('password')}
    />
  );
}
