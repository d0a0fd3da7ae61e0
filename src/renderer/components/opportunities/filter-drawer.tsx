import { Button, Checkbox, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { counted } from '../../../shared/counted.ts';
import {
  FILTER_STATUSES,
  filterOpportunities,
  UNASSIGNED,
  type OpportunityFilter,
} from '../../../shared/domain/opportunity-filter.ts';
import { PRIORITIES, PRIORITY_LABELS } from '../../../shared/domain/priority.ts';
import { CheckGroup } from '../check-group.tsx';
import { Section } from '../layout.tsx';
import { SideDrawer } from '../overlays.tsx';
import { DEFAULT_FILTER } from './filter-params.ts';
import { SourceFilter } from './source-filter.tsx';

const useStyles = makeStyles({
  inline: { flexDirection: 'row', flexWrap: 'wrap' },
  columns: { display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(190px, 1fr))' },
});

export interface FilterProps {
  opportunities: Opportunity[];
  filter: OpportunityFilter;
  onChange: (changes: Partial<OpportunityFilter>) => void;
}

export function FilterDrawer({
  accounts,
  opportunities,
  filter,
  onChange,
  onClose,
}: FilterProps & { accounts: IntegrationAccount[]; onClose: () => void }): ReactElement {
  const styles = useStyles();
  const typeNames = new Map(opportunities.map((one) => [one.asset_type, one.asset_type_name]));
  const people = new Map(
    opportunities.flatMap(({ assignees = [] }) =>
      assignees.map(({ userId, name }) => [userId, name] as const),
    ),
  ).set(UNASSIGNED, 'Nobody');
  const matches = filterOpportunities(opportunities, filter).length;
  return (
    <SideDrawer
      title="Filter"
      width={488}
      onClose={onClose}
      actions={
        <>
          <Button appearance="primary" onClick={onClose}>
            Show {counted(matches, 'opportunity', 'opportunities')}
          </Button>
          <Button onClick={() => onChange(DEFAULT_FILTER)}>Reset Filter</Button>
        </>
      }
    >
      <Section title="Source">
        <SourceFilter
          accounts={accounts}
          sources={filter.sources}
          onChange={(sources) => onChange({ sources })}
        />
      </Section>
      <Section title="Status">
        <CheckGroup
          label="Status"
          className={styles.inline}
          options={FILTER_STATUSES.map((value) => ({ value, label: value }))}
          chosen={filter.statuses}
          onChange={(statuses) => onChange({ statuses })}
        />
      </Section>
      <Section title="Priorities">
        <CheckGroup
          label="Priorities"
          options={PRIORITIES.map((value) => ({ value, label: PRIORITY_LABELS[value] }))}
          chosen={filter.priorities}
          onChange={(priorities) => onChange({ priorities })}
        />
      </Section>
      <Section title="Due">
        <Checkbox
          label="Overdue"
          checked={filter.onlyOverdue === true}
          onChange={(_, { checked }) => onChange({ onlyOverdue: checked === true })}
        />
      </Section>
      <Section title="Assigned to">
        <CheckGroup
          label="Assigned to"
          className={styles.columns}
          options={[...people].map(([value, label]) => ({ value, label }))}
          chosen={filter.assignees ?? []}
          onChange={(assignees) => onChange({ assignees })}
        />
      </Section>
      <Section title="Asset Types">
        <CheckGroup
          label="Asset Types"
          className={styles.columns}
          options={[...typeNames]
            .map(([value, label]) => ({ value, label }))
            .toSorted((a, b) => a.label.localeCompare(b.label))}
          chosen={filter.assetTypes}
          onChange={(assetTypes) => onChange({ assetTypes })}
        />
      </Section>
    </SideDrawer>
  );
}
