import type { ReactElement, ReactNode } from 'react';

/** A form that neither reloads the page nor shows the browser's own messages. */
export function PlainForm({
  busy = false,
  className,
  onSubmit,
  children,
}: {
  busy?: boolean;
  className?: string;
  onSubmit?: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <form
      noValidate
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries events through portals, to a form underneath a dialog.
        event.stopPropagation();
        if (!busy) onSubmit?.();
      }}
    >
      {children}
    </form>
  );
}
