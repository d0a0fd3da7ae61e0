import {
  Button,
  makeStyles,
  MessageBar,
  MessageBarBody,
  Spinner,
  Text,
  tokens,
  type MessageBarIntent,
} from '@fluentui/react-components';
import { ErrorCircleRegular, type FluentIcon } from '@fluentui/react-icons';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { cureOf } from '../api/call.ts';
import { Stack } from './layout.tsx';

const useStyles = makeStyles({
  centred: {
    alignItems: 'center',
    textAlign: 'center',
    padding: `${tokens.spacingVerticalXXXL} ${tokens.spacingHorizontalL}`,
  },
  icon: { fontSize: tokens.fontSizeHero900, color: tokens.colorNeutralForeground3 },
  detail: { color: tokens.colorNeutralForeground2, maxWidth: '480px', overflowWrap: 'anywhere' },
  notice: { flexShrink: 0, overflowWrap: 'anywhere' },
  noticeBody: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: tokens.spacingHorizontalS,
  },
  noticeText: { flex: '1 1 260px' },
});

export function Loading({ label }: { label: string }): ReactElement {
  // Fluent names it by a label that it draws only after the delay.
  return (
    <Spinner
      size="small"
      label={label}
      aria-label={label}
      delay={200}
      className={useStyles().centred}
    />
  );
}

export function EmptyState({
  icon: Icon,
  title,
  detail,
  children,
}: {
  icon: FluentIcon;
  title: string;
  detail?: ReactNode;
  /** The next step. */
  children?: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="s" className={styles.centred}>
      <Icon className={styles.icon} />
      <Text weight="semibold" align="center">
        {title}
      </Text>
      {detail && <div className={styles.detail}>{detail}</div>}
      {children}
    </Stack>
  );
}

/** Stands in for content while one of its queries has no data: a spinner, or why it failed. */
export function Pending({
  label,
  failure,
  queries,
}: {
  label: string;
  /** Heads an error, above its cause. */
  failure?: string;
  queries: readonly UseQueryResult[];
}): ReactElement {
  const missing = queries.filter(({ data }) => data === undefined);
  const error = missing.find((query) => query.error)?.error;
  if (!error) return <Loading label={label} />;
  return (
    <div role="alert">
      <EmptyState
        icon={ErrorCircleRegular}
        title={failure ?? error.message}
        detail={[failure && error.message, cureOf(error)].join(' ').trim()}
      >
        <Button onClick={() => missing.forEach(({ refetch }) => void refetch())}>Retry</Button>
      </EmptyState>
    </div>
  );
}

export function Notice({
  intent,
  title,
  action,
  children,
}: {
  intent: MessageBarIntent;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <MessageBar
      intent={intent}
      layout="multiline"
      role={intent === 'error' ? 'alert' : 'status'}
      className={styles.notice}
    >
      <MessageBarBody className={styles.noticeBody}>
        <div className={styles.noticeText}>
          <Text weight="semibold">{title}</Text> {children}
        </div>
        {action}
      </MessageBarBody>
    </MessageBar>
  );
}

/** A failed call's cause and cure. */
export function ErrorNotice({ error }: { error: Error | null }): ReactElement | null {
  if (!error) return null;
  return (
    <Notice intent="error" title={error.message}>
      {cureOf(error)}
    </Notice>
  );
}
