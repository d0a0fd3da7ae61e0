import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { FactChange } from '../../../shared/contract/changes.ts';
import { HAIRLINE } from '../layout.tsx';
import { factName, factValue } from './fact-words.ts';

const useStyles = makeStyles({
  table: {
    width: '100%',
    maxWidth: '840px',
    tableLayout: 'fixed',
    borderCollapse: 'collapse',
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
    '& th, & td': {
      padding: `${tokens.spacingVerticalXS} ${tokens.spacingHorizontalS} ${tokens.spacingVerticalXS} 0`,
      textAlign: 'left',
      verticalAlign: 'top',
      overflowWrap: 'anywhere',
    },
    '& th': { color: tokens.colorNeutralForeground3, fontWeight: tokens.fontWeightRegular },
    '& tbody tr': { borderTop: HAIRLINE },
    '& tbody td': { fontFamily: tokens.fontFamilyMonospace },
  },
  name: { width: '30%' },
});

export function BeforeAfter({ facts }: { facts: readonly FactChange[] }): ReactElement {
  const styles = useStyles();
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          <th className={styles.name}>Fact</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {facts.map(({ name, before, after }) => (
          <tr key={name}>
            <th scope="row" title={name}>
              {factName(name)}
            </th>
            <td>{factValue(before)}</td>
            <td>{factValue(after)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
