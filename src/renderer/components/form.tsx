import { Field, Input, makeStyles, Textarea, type InputProps } from '@fluentui/react-components';
import { useState, type ReactElement, type Ref } from 'react';
import type { z } from 'zod';
import { CallError, cureOf } from '../api/call.ts';

const useStyles = makeStyles({ input: { minWidth: 0 } });

interface FieldState {
  name: string;
  value: string;
  error?: string;
  onChange: (value: string) => void;
  onBlur?: () => void;
}

export interface Form<Name extends string, Output> {
  values: Record<Name, string>;
  field: (name: Name) => FieldState;
  /** Makes a handler that sends the parsed values; or else shows each mistake and focuses the first. */
  submit: (send: (values: Output) => void) => () => void;
  /** The same, for an action that needs only some of the fields. */
  submitPart: <Part>(schema: z.ZodType<Part>, send: (values: Part) => void) => () => void;
  clearErrors: () => void;
  /** Shows a failed call under the field that it names, or else as `error`. */
  fail: (error: Error) => void;
  error: Error | null;
}

/** Text fields that a schema checks on blur and on submit. */
export function useForm<Name extends string, Output>(
  schema: z.ZodType<Output>,
  initial: Record<Name, string>,
): Form<Name, Output> {
  const [values, setValues] = useState(initial);
  const [visited, setVisited] = useState<readonly string[]>([]);
  const [failure, setFailure] = useState<{ error: Error; name?: string }>();
  const parsed = schema.safeParse(values);

  function errorOf(name: Name): string | undefined {
    if (failure?.name === name) return [failure.error.message, cureOf(failure.error)].join(' ');
    if (!visited.includes(name)) return undefined;
    return parsed.error?.issues.find(({ path }) => path[0] === name)?.message;
  }

  function submitPart<Part>(part: z.ZodType<Part>, send: (values: Part) => void): () => void {
    return () => {
      setFailure(undefined);
      const result = part.safeParse(values);
      if (result.success) return send(result.data);
      const wrong = Object.keys(values).filter((name) =>
        result.error.issues.some(({ path }) => path[0] === name),
      );
      setVisited((old) => [...old, ...wrong]);
      focusField(wrong[0]);
    };
  }

  return {
    values,
    field: (name) => ({
      name,
      value: values[name],
      error: errorOf(name),
      onChange: (value) => {
        setValues((old) => ({ ...old, [name]: value }));
        setFailure(undefined);
      },
      onBlur: () => afterClick(() => setVisited((old) => [...old, name])),
    }),
    submit: (send) => submitPart(schema, send),
    submitPart,
    clearErrors: () => {
      setVisited([]);
      setFailure(undefined);
    },
    fail: (error) => {
      const name = error instanceof CallError ? error.field?.split('.').at(-1) : undefined;
      setFailure({ error, name: focusField(name) ? name : undefined });
    },
    error: failure && failure.name === undefined ? failure.error : null,
  };
}

function focusField(name: string | undefined): boolean {
  const field = name === undefined ? undefined : [...document.getElementsByName(name)].at(-1);
  field?.focus();
  return field !== undefined;
}

/** A message that appeared between press and release would move the button from under the click. */
function afterClick(show: () => void): void {
  if (!document.querySelector(':active')) return show();
  addEventListener('pointerup', () => setTimeout(show), { once: true });
}

type TextFieldProps = FieldState &
  Pick<InputProps, 'type' | 'autoComplete' | 'placeholder' | 'contentAfter' | 'min'> & {
    ref?: Ref<HTMLInputElement>;
    label: string;
    hint?: string;
  };

export function TextField({
  label,
  hint,
  error,
  onChange,
  ...input
}: TextFieldProps): ReactElement {
  return (
    <Field label={label} hint={error ? undefined : hint} validationMessage={error}>
      <Input
        className={useStyles().input}
        autoComplete="off"
        spellCheck={false}
        {...input}
        onChange={(_, { value }) => onChange(value)}
      />
    </Field>
  );
}

export function TextAreaField({
  label,
  hint,
  error,
  onChange,
  ...input
}: FieldState & { label: string; hint?: string }): ReactElement {
  return (
    <Field label={label} hint={error ? undefined : hint} validationMessage={error}>
      <Textarea
        rows={4}
        resize="vertical"
        {...input}
        onChange={(_, { value }) => onChange(value)}
      />
    </Field>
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
