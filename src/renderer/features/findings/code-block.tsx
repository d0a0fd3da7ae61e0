import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { CopyButton } from '../../components/buttons.tsx';
import { HAIRLINE, Muted, Row } from '../../components/layout.tsx';

const useStyles = makeStyles({
  block: {
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground2,
  },
  header: {
    padding: `${tokens.spacingVerticalXS} ${tokens.spacingHorizontalXS} 0 ${tokens.spacingHorizontalM}`,
  },
  code: {
    margin: 0,
    padding: `0 ${tokens.spacingHorizontalM} ${tokens.spacingVerticalM}`,
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase300,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

export function CodeBlock({ label, code }: { label: string; code: string }): ReactElement {
  const styles = useStyles();
  return (
    <div className={styles.block}>
      <Row spread className={styles.header}>
        <Muted>{label}</Muted>
        <CopyButton label={`Copy ${label}`} text={code} />
      </Row>
      <pre className={styles.code}>{code}</pre>
    </div>
  );
}
