import { Button, Checkbox, Link, makeStyles, tokens } from '@fluentui/react-components';
import {
  CheckmarkCircleRegular,
  SearchRegular,
  TrayItemRemoveRegular,
} from '@fluentui/react-icons';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { listFindings, type Finding, type FindingTab } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { number } from '../../components/format.ts';
import { Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useCursors } from '../../components/use-cursors.ts';
import { AssignButton } from './assign-button.tsx';
import { AcceptButton, RestoreButton } from './exemption-actions.tsx';
import { FindingRow } from './finding-row.tsx';
import type { Selection } from './selection.tsx';
import { emptyMessage, TABS } from './tabs.ts';

const useStyles = makeStyles({
  selectAll: { marginLeft: tokens.spacingHorizontalXS },
  wayBack: { alignSelf: 'center' },
  tools: { flex: '1 1 260px', justifyContent: 'flex-end' },
});

export function FindingList({
  opportunity,
  tab,
}: {
  opportunity: Opportunity;
  tab: FindingTab;
}): ReactElement {
  const styles = useStyles();
  const [search, setSearch] = useState('');
  const { cursor, restart, pager } = useCursors();
  const [picked, setPicked] = useState<Finding[] | 'all'>([]);
  const scope = {
    integrationId: opportunity.integration_id,
    ruleCode: opportunity.rule_code,
    search: search || undefined,
  };
  const query = useCompanyQuery(
    listFindings,
    { ...scope, tab, limit: PAGE_SIZE, cursor },
    { placeholderData: keepPreviousData },
  );
  const pending = <Pending label="Loading assets" queries={[query]} />;
  // A later page or a search can be refused, as the offline copy does beyond its bounds.
  const { data, isPlaceholderData } = query;
  const isAtStart = !search && !cursor;
  if (!data && isAtStart) return pending;

  const rows = data?.data[tab] ?? [];
  const total = data?.totals[tab] ?? 0;
  const paging = pager(data && !isPlaceholderData ? data.nextCursors[tab] : null);
  if (data && total === 0 && !search && !isPlaceholderData) {
    const isClean = tab === 'nonCompliant' && opportunity.counts.unknown === 0;
    return (
      <EmptyState
        icon={isClean ? CheckmarkCircleRegular : TrayItemRemoveRegular}
        title={emptyMessage(tab, opportunity.counts)}
      />
    );
  }

  const isSelectable = tab === 'nonCompliant' || tab === 'exemptions';
  // Only rows that are on screen stay selected, so that one fixed meanwhile is never sent.
  const chosen =
    picked === 'all' ? rows : rows.filter((row) => picked.some(({ id }) => id === row.id));
  const isWholePage = chosen.length > 0 && chosen.length === rows.length;
  const selection: Selection = {
    scope,
    count: picked === 'all' ? total : chosen.length,
    findings: picked === 'all' ? 'all' : chosen,
  };
  const startOver = (): void => {
    setPicked([]);
    restart();
  };

  return (
    <Stack gap="s">
      <Row wrap>
        {isSelectable && (
          <Checkbox
            className={styles.selectAll}
            label={selection.count > 0 ? `${number(selection.count)} selected` : 'Select all'}
            checked={isWholePage || (chosen.length > 0 && 'mixed')}
            onChange={() => setPicked(isWholePage ? [] : rows)}
          />
        )}
        {isWholePage && selection.count < total && (
          <Link onClick={() => setPicked('all')}>Select all {number(total)} matching</Link>
        )}
        <Row className={styles.tools}>
          <SearchField
            label="Search assets"
            value={search}
            onChange={(text) => {
              setSearch(text);
              startOver();
            }}
          />
          {tab === 'nonCompliant' && <AssignButton selection={selection} onDone={startOver} />}
          {tab === 'nonCompliant' && <AcceptButton selection={selection} onDone={startOver} />}
          {tab === 'exemptions' && <RestoreButton selection={selection} onDone={startOver} />}
        </Row>
      </Row>
      {!data ? (
        <>
          {pending}
          <Button
            className={styles.wayBack}
            onClick={() => {
              if (!cursor) setSearch('');
              startOver();
            }}
          >
            {cursor ? 'Back to the first page' : 'Clear the search'}
          </Button>
        </>
      ) : rows.length > 0 ? (
        <Surface flush>
          <Rows label={TABS[tab].label}>
            {rows.map((row) => (
              <FindingRow
                key={row.id}
                opportunity={opportunity}
                finding={row}
                tab={tab}
                isSelected={isSelectable ? chosen.includes(row) : null}
                onSelect={(isSelected) =>
                  setPicked(isSelected ? [...chosen, row] : chosen.filter((one) => one !== row))
                }
              />
            ))}
          </Rows>
        </Surface>
      ) : (
        <EmptyState
          icon={SearchRegular}
          title={total === 0 ? 'No assets match' : 'This page is now empty'}
        >
          {total > 0 && <Button onClick={startOver}>Back to the first page</Button>}
        </EmptyState>
      )}
      {data && (
        <Pager
          total={total}
          {...paging}
          onChange={(page) => {
            if (picked !== 'all') setPicked([]);
            paging.onChange(page);
          }}
        />
      )}
    </Stack>
  );
}
