import type { ReactElement, ReactNode } from 'react';

export function Scroller({
  label,
  height,
  children,
}: {
  label: string;
  height?: number;
  children: ReactNode;
}): ReactElement {
  return (
    <section
      aria-label={`List of ${label}`}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
      tabIndex={0}
      style={{ maxHeight: height, overflow: 'auto' }}
    >
      {children}
    </section>
  );
}
