import { makeStyles, mergeClasses, Text, tokens } from '@fluentui/react-components';
import { BuildingRegular } from '@fluentui/react-icons';
import { use, type ReactElement } from 'react';
import { SessionContext } from '../api/session.ts';
import { Tag } from './badges.tsx';
import { Row } from './layout.tsx';

const useStyles = makeStyles({
  label: { color: tokens.colorBrandForeground2, '> svg': { flexShrink: 0 } },
});

/** Names the client in company mode. Overlays carry it too, as they can cover the banner. */
export function ClientLabel({ className }: { className?: string }): ReactElement | null {
  const styles = useStyles();
  const session = use(SessionContext);
  if (!session?.isCompanyMode) return null;
  const { name, isSample } = session.company;
  return (
    <Row className={mergeClasses(styles.label, className)}>
      <BuildingRegular fontSize={16} />
      <Text weight="semibold" truncate wrap={false} title={name}>
        {name}
      </Text>
      {isSample && <Tag tone="neutral">Sample</Tag>}
    </Row>
  );
}
