import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { CopyButton } from './buttons.tsx';
import { Row } from './layout.tsx';

const useStyles = makeStyles({
  box: {
    alignItems: 'flex-start',
    padding: tokens.spacingHorizontalS,
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground3,
  },
  text: {
    flex: 1,
    padding: tokens.spacingHorizontalXXS,
    fontFamily: tokens.fontFamilyMonospace,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

/** Something to copy exactly. */
export function SecretText({ label, text }: { label: string; text: string }): ReactElement {
  const styles = useStyles();
  return (
    <Row className={styles.box}>
      <code className={styles.text}>{text}</code>
      <CopyButton label={`Copy ${label}`} text={text} />
    </Row>
  );
}
