import { makeStyles, mergeClasses, Text, tokens } from '@fluentui/react-components';
import { useId, type ReactElement, type ReactNode } from 'react';

export const PHONE_QUERY = '(max-width: 720px)';
export const PHONE = `@media ${PHONE_QUERY}`;
export const HAIRLINE = `${tokens.strokeWidthThin} solid ${tokens.colorNeutralStroke2}`;

const useGaps = makeStyles({
  xs: { gap: tokens.spacingHorizontalXS },
  s: { gap: tokens.spacingHorizontalS },
  m: { gap: tokens.spacingHorizontalM },
  l: { gap: tokens.spacingHorizontalL },
  xl: { gap: tokens.spacingHorizontalXL },
});

const useStyles = makeStyles({
  stack: { display: 'flex', flexDirection: 'column', minWidth: 0 },
  row: { display: 'flex', alignItems: 'center', minWidth: 0 },
  wrap: { flexWrap: 'wrap' },
  spread: { justifyContent: 'space-between' },
  grow: { flex: '1 1 0' },
  heading: { margin: 0 },
  muted: { color: tokens.colorNeutralForeground3, overflowWrap: 'anywhere' },
  list: { listStyleType: 'none', margin: 0, padding: 0 },
  divided: { '> li + li': { borderTop: HAIRLINE } },
  surface: {
    backgroundColor: tokens.colorNeutralBackground1,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
    minWidth: 0,
  },
  padded: { padding: tokens.spacingHorizontalL },
  flush: { overflow: 'hidden' },
  facts: {
    display: 'grid',
    gridTemplateColumns: 'max-content minmax(0, 1fr)',
    gap: `${tokens.spacingVerticalSNudge} ${tokens.spacingHorizontalXL}`,
    margin: 0,
    '& dt': { color: tokens.colorNeutralForeground3, maxWidth: '150px' },
    '& dd': { margin: 0, overflowWrap: 'anywhere' },
  },
});

interface BoxProps {
  gap?: 'xs' | 's' | 'm' | 'l' | 'xl';
  /** Takes the room that its siblings leave. */
  grow?: boolean;
  className?: string;
  children: ReactNode;
}

export function Stack({ gap, grow, className, children }: BoxProps): ReactElement {
  const styles = useStyles();
  const gaps = useGaps();
  return (
    <div className={mergeClasses(styles.stack, gap && gaps[gap], grow && styles.grow, className)}>
      {children}
    </div>
  );
}

export function Row({
  gap = 's',
  grow,
  wrap,
  spread,
  className,
  children,
}: BoxProps & { wrap?: boolean; spread?: boolean }): ReactElement {
  const styles = useStyles();
  const gaps = useGaps();
  return (
    <div
      className={mergeClasses(
        styles.row,
        gaps[gap],
        grow && styles.grow,
        wrap && styles.wrap,
        spread && styles.spread,
        className,
      )}
    >
      {children}
    </div>
  );
}

export function Heading({
  level = 2,
  id,
  children,
}: {
  level?: 2 | 3;
  id?: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <Text as={`h${level}`} id={id} weight="semibold" block className={styles.heading}>
      {children}
    </Text>
  );
}

export function Muted({ children }: { children: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <Text size={200} className={styles.muted}>
      {children}
    </Text>
  );
}

/** A list whose items are parted by hairlines. */
export function Rows({ label, children }: { label: string; children: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <ul aria-label={label} data-rows className={mergeClasses(styles.list, styles.divided)}>
      {children}
    </ul>
  );
}

/** A bordered card. A flush one leaves the padding to its content. */
export function Surface({
  flush,
  className,
  children,
}: {
  flush?: boolean;
  className?: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <div className={mergeClasses(styles.surface, flush ? styles.flush : styles.padded, className)}>
      {children}
    </div>
  );
}

/** A titled card on a page. */
export function Panel({
  title,
  aside,
  className,
  children,
}: {
  title: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  const gaps = useGaps();
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className={mergeClasses(styles.surface, styles.padded, styles.stack, gaps.m, className)}
    >
      <Row spread wrap>
        <Heading id={id}>{title}</Heading>
        {aside}
      </Row>
      {children}
    </section>
  );
}

/** A titled part of a drawer or dialog. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap="xs">
      <Heading level={3}>{title}</Heading>
      {children}
    </Stack>
  );
}

export function Facts({ children }: { children: ReactNode }): ReactElement {
  return <dl className={useStyles().facts}>{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}
