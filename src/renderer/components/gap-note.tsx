import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { GAP_LABELS, type Gap } from '../../shared/domain/verdict.ts';
import { Tag } from './badges.tsx';
import { Muted, Row, Stack } from './layout.tsx';

const useStyles = makeStyles({
  note: { overflowWrap: 'anywhere' },
  permission: { fontFamily: tokens.fontFamilyMonospace, fontSize: tokens.fontSizeBase200 },
});

/** What could not be read, why, and how to make it readable. */
export function GapNote({ gap }: { gap: Gap }): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="xs" className={styles.note}>
      <Row wrap>
        <Tag tone="warning">{GAP_LABELS[gap.cause]}</Tag>
        <code className={styles.permission}>{gap.permission}</code>
      </Row>
      <Text size={200}>{gap.message}</Text>
      <Muted>{gap.cure}</Muted>
    </Stack>
  );
}
