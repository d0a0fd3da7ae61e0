import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { ArrowSortDownLinesRegular, EyeRegular, ShieldTaskRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { Brand } from './brand.tsx';
import { Row, Stack } from './layout.tsx';

const NARROW = '@media (max-width: 880px)';

const PROMISES = [
  [
    ArrowSortDownLinesRegular,
    'Ranked, with reasons',
    'Public and privileged problems come first, each with its evidence.',
  ],
  [
    ShieldTaskRegular,
    'Fix, then verify',
    'Commands filled in for the failing asset, and a recheck of just that asset.',
  ],
  [
    EyeRegular,
    'Unread is never a pass',
    'What could not be read is shown, with the permission that it needs.',
  ],
] as const;

const useStyles = makeStyles({
  page: { display: 'flex', minHeight: '100dvh', backgroundColor: tokens.colorNeutralBackground1 },
  pitch: {
    flex: '0 1 46%',
    display: 'grid',
    placeContent: 'center',
    gap: tokens.spacingVerticalXXL,
    padding: '48px',
    color: tokens.colorNeutralForegroundStaticInverted,
    backgroundColor: tokens.colorBrandBackground3Static,
    [NARROW]: { display: 'none' },
  },
  promise: { alignItems: 'flex-start', maxWidth: '380px' },
  icon: { fontSize: tokens.fontSizeBase600, flexShrink: 0 },
  main: {
    flex: '1 1 0',
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 380px)',
    placeContent: 'center',
    padding: tokens.spacingHorizontalXXL,
  },
  title: { margin: 0, overflowWrap: 'anywhere' },
  lead: { overflowWrap: 'anywhere' },
});

/** The page around anything that happens outside the app's shell. */
export function EntryFrame({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <div className={styles.page}>
      <title>{`${title} · Parapet`}</title>
      <aside className={styles.pitch}>
        <Text size={800} weight="semibold">
          See what to fix first.
        </Text>
        {PROMISES.map(([Icon, title, detail]) => (
          <Row key={title} gap="m" className={styles.promise}>
            <Icon className={styles.icon} />
            <Stack>
              <Text size={400} weight="semibold">
                {title}
              </Text>
              {detail}
            </Stack>
          </Row>
        ))}
      </aside>
      <main className={styles.main}>
        <Stack gap="xl">
          <Brand />
          <Stack gap="xs">
            <Text as="h1" size={600} weight="semibold" className={styles.title}>
              {title}
            </Text>
            {lead && <div className={styles.lead}>{lead}</div>}
          </Stack>
          {children}
        </Stack>
      </main>
    </div>
  );
}
