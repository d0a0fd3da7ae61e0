import { Button, Link, makeStyles, tokens } from '@fluentui/react-components';
import { CheckmarkCircleRegular, FilterRegular, SearchRegular } from '@fluentui/react-icons';
import { useRef, type ReactElement } from 'react';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { filterOpportunities } from '../../../shared/domain/opportunity-filter.ts';
import { number } from '../format.ts';
import { HAIRLINE, Heading, Muted, Row, Rows, Stack, Surface } from '../layout.tsx';
import { Paged } from '../paged.tsx';
import { SavedFiltersButton } from '../saved-filters-button.tsx';
import { SearchField } from '../search-field.tsx';
import { EmptyState } from '../states.tsx';
import { Tabs } from '../tabs.tsx';
import type { FilterProps } from './filter-drawer.tsx';
import { DEFAULT_FILTER, OPEN_STATUSES, sideOf } from './filter-params.ts';
import { OpportunityCard } from './opportunity-card.tsx';

const SIDES = { Open: OPEN_STATUSES, Closed: ['Closed'] } as const;

const useStyles = makeStyles({
  toolbar: { borderBottom: HAIRLINE, paddingInline: tokens.spacingHorizontalS },
  tools: { flex: '1 1 280px', justifyContent: 'flex-end', padding: tokens.spacingHorizontalS },
  header: {
    borderBottom: HAIRLINE,
    padding: `${tokens.spacingVerticalM} ${tokens.spacingHorizontalL}`,
  },
});

export function OpportunityList({
  opportunities,
  filter,
  onChange,
  onOpenFilter,
}: FilterProps & { onOpenFilter: () => void }): ReactElement {
  const styles = useStyles();
  const uncheckedSection = useRef<HTMLDivElement>(null);
  const matches = filterOpportunities(opportunities, filter);
  const checked = matches.filter(isChecked);
  const unchecked = matches.filter((one) => !isChecked(one));
  const side = sideOf(filter.statuses);
  const sides = (['Open', 'Closed'] as const).map((key) => {
    const shown =
      key === side
        ? matches
        : filterOpportunities(opportunities, { ...filter, statuses: SIDES[key] });
    return { key, label: `${key} (${number(shown.filter(isChecked).length)})` };
  });
  const limits = [
    filter.sources !== null,
    side === null || (side === 'Open' && filter.statuses.length === 1),
    filter.priorities.length > 0,
    filter.assetTypes.length > 0,
    filter.onlyOverdue,
    filter.assignees?.length,
  ].filter(Boolean).length;

  return (
    <>
      <Surface flush>
        <Row wrap className={styles.toolbar}>
          <Tabs
            label="Status"
            tabs={sides}
            value={side}
            onChange={(name) => onChange({ statuses: SIDES[name] })}
          />
          {unchecked.length > 0 && (
            <Link onClick={() => uncheckedSection.current?.querySelector('a')?.focus()}>
              {number(unchecked.length)} not checked
            </Link>
          )}
          <Row className={styles.tools}>
            <SearchField
              label="Search opportunities"
              value={filter.search}
              onChange={(search) => onChange({ search })}
            />
            <Button
              icon={<FilterRegular />}
              appearance={limits > 0 ? 'primary' : 'secondary'}
              onClick={onOpenFilter}
            >
              {limits > 0 ? `Filter (${limits})` : 'Filter'}
            </Button>
            <SavedFiltersButton />
          </Row>
        </Row>
        {checked.length > 0 ? (
          <PagedCards label="Opportunities" pageParam="page" opportunities={checked} />
        ) : limits > 0 || filter.search ? (
          <EmptyState
            icon={SearchRegular}
            title="No opportunities match"
            detail="Try other words, or fewer filters."
          >
            <Button onClick={() => onChange(DEFAULT_FILTER)}>Reset Filter</Button>
          </EmptyState>
        ) : (
          <EmptyState
            icon={CheckmarkCircleRegular}
            title={
              side === 'Closed' ? 'Nothing is closed yet' : 'Nothing that was checked is failing'
            }
            detail={
              side === 'Closed'
                ? 'An opportunity closes when all its assets pass or are exempted.'
                : 'What the next scans find will appear here.'
            }
          />
        )}
      </Surface>
      {unchecked.length > 0 && (
        <Surface flush>
          <Stack className={styles.header}>
            <Heading>Not checked ({number(unchecked.length)})</Heading>
            <Muted>
              Something that these rules need could not be read, so they do not count as passes.
              Open one to see the cause and the cure.
            </Muted>
          </Stack>
          <div ref={uncheckedSection}>
            <PagedCards label="Not checked" pageParam="uncheckedPage" opportunities={unchecked} />
          </div>
        </Surface>
      )}
    </>
  );
}

function isChecked({ label }: Opportunity): boolean {
  return label !== 'Not checked';
}

function PagedCards({
  label,
  pageParam,
  opportunities,
}: {
  label: string;
  pageParam: string;
  opportunities: Opportunity[];
}): ReactElement {
  return (
    <Paged items={opportunities} pageParam={pageParam}>
      {(shown) => (
        <Rows label={label}>
          {shown.map((opportunity) => (
            <OpportunityCard key={opportunity.oppo_id} opportunity={opportunity} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}
