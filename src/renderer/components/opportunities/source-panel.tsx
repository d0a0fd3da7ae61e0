import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronRightRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import { isScanning } from '../../api/accounts.ts';
import { Muted, Row, Surface } from '../layout.tsx';
import { AppLink } from '../links.tsx';
import { connectorsDrawer } from '../overlay-params.ts';
import { TimeAgo } from '../time-ago.tsx';
import { useUrlState } from '../use-url-state.ts';
import { SourceFilter, type SourceFilterProps } from './source-filter.tsx';

/** More would push the list off the first screen. */
const MOST_UNFOLDED = 6;

const useStyles = makeStyles({
  panel: {
    padding: `${tokens.spacingVerticalXS} ${tokens.spacingHorizontalL} ${tokens.spacingVerticalXS} ${tokens.spacingHorizontalXS}`,
  },
  accounts: {
    flexDirection: 'row',
    flexWrap: 'wrap',
    flex: '1 1 280px',
    columnGap: tokens.spacingHorizontalS,
  },
  freshness: { marginLeft: 'auto', fontSize: tokens.fontSizeBase200 },
});

export function SourcePanel({
  title,
  action,
  ...props
}: SourceFilterProps & { title: string; action: ReactNode }): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const { accounts, sources } = props;
  const [isExpanded, setExpanded] = useState(accounts.length <= MOST_UNFOLDED);
  const chosen = accounts.filter(({ id }) => sources?.includes(id) ?? true);
  const [oldestScan] = chosen.flatMap(({ lastScanAt }) => lastScanAt ?? []).toSorted();
  const connectors = { search: searchWith(connectorsDrawer(true)) };
  return (
    <Surface className={styles.panel}>
      <Row wrap gap="xs">
        <Button
          appearance="transparent"
          aria-expanded={isExpanded}
          icon={isExpanded ? <ChevronDownRegular /> : <ChevronRightRegular />}
          onClick={() => setExpanded(!isExpanded)}
        >
          {title}
        </Button>
        {isExpanded ? (
          <SourceFilter {...props} className={styles.accounts} />
        ) : (
          <Muted>
            {chosen.length} of {accounts.length} selected
          </Muted>
        )}
        <Row className={styles.freshness}>
          {chosen.some(isScanning) ? (
            <>
              <Spinner size="extra-tiny" aria-hidden />
              <AppLink to={connectors}>Scanning now</AppLink>
            </>
          ) : (
            oldestScan && (
              <AppLink to={connectors}>
                Checked <TimeAgo time={oldestScan} />
              </AppLink>
            )
          )}
          {action}
        </Row>
      </Row>
    </Surface>
  );
}
