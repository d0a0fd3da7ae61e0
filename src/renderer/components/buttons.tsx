import { Button, Spinner, Tooltip, type ButtonProps } from '@fluentui/react-components';
import { CheckmarkRegular, CopyRegular } from '@fluentui/react-icons';
import { useEffect, useState, type ReactElement } from 'react';
import { useSession } from '../api/session.ts';
import { useNotify } from './use-notify.tsx';

type PlainButtonProps = Extract<ButtonProps, { as?: 'button' }>;

/** While busy it ignores clicks but keeps the keyboard's focus. */
export function BusyButton({
  busy,
  icon,
  ...props
}: PlainButtonProps & { busy: boolean }): ReactElement {
  return (
    <Button
      disabledFocusable={busy}
      icon={busy ? <Spinner size="extra-tiny" aria-hidden /> : icon}
      {...props}
    />
  );
}

/** Starts new work, or says why not while the company's subscription has lapsed. */
export function SubscribedButton({
  busy = false,
  ...props
}: PlainButtonProps & { busy?: boolean }): ReactElement {
  if (!useSession().company.plan.isLapsed) return <BusyButton busy={busy} {...props} />;
  return (
    <Tooltip content="Off until the subscription is renewed." relationship="description">
      <Button {...props} disabledFocusable />
    </Tooltip>
  );
}

export function IconButton({
  label,
  ...props
}: PlainButtonProps & { label: string }): ReactElement {
  return (
    <Tooltip content={label} relationship="label">
      <Button appearance="subtle" {...props} />
    </Tooltip>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }): ReactElement {
  const { notify } = useNotify();
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      notify('warning', 'The browser would not copy it.', 'Select the text and copy it by hand.');
    }
  }

  return (
    <Button
      appearance="subtle"
      size="small"
      aria-label={isCopied ? 'Copied' : label}
      title={label}
      icon={isCopied ? <CheckmarkRegular fontSize={16} /> : <CopyRegular fontSize={16} />}
      onClick={() => void copy()}
    />
  );
}
