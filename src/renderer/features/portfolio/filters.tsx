import {
  Button,
  Checkbox,
  makeStyles,
  mergeClasses,
  Text,
  tokens,
} from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Client } from '../../../shared/contract/portfolio.ts';
import { TONE_STYLES } from '../../components/badges.tsx';
import { Choice } from '../../components/choice.tsx';
import { number } from '../../components/format.ts';
import { HAIRLINE, Muted, PHONE, Row } from '../../components/layout.tsx';
import { SavedFiltersButton } from '../../components/saved-filters-button.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { EmptyState } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { CONCERNS, LETTERS, NO_FILTER, type ClientFilter, type Concern } from './client-filter.ts';

const useStyles = makeStyles({
  tiles: {
    display: 'grid',
    gridTemplateColumns: 'repeat(4, minmax(0, 1fr))',
    gap: tokens.spacingHorizontalM,
    [PHONE]: { gridTemplateColumns: 'repeat(2, minmax(0, 1fr))', gap: tokens.spacingHorizontalS },
  },
  tile: {
    flexDirection: 'column',
    alignItems: 'flex-start',
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalL}`,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
  },
  chosen: {
    ...TONE_STYLES.brand,
    border: `${tokens.strokeWidthThin} solid ${tokens.colorBrandStroke1}`,
  },
  filters: {
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalL}`,
    borderBottom: HAIRLINE,
  },
});

/** How many clients have each concern. Each tile also filters by it. */
export function ConcernTiles({
  clients,
  chosen,
}: {
  clients: readonly Client[];
  chosen: Concern | undefined;
}): ReactElement {
  const styles = useStyles();
  const { replace } = useUrlState();
  const tiles = [
    { name: undefined, label: 'Clients', count: clients.length },
    ...Object.entries(CONCERNS).map(([name, { label, applies }]) => ({
      name,
      label,
      count: clients.filter(applies).length,
    })),
  ];
  return (
    <section aria-label="Summary" className={styles.tiles}>
      {tiles.map(({ name, label, count }) => (
        <Button
          key={label}
          aria-pressed={name === chosen}
          className={mergeClasses(styles.tile, name === chosen && styles.chosen)}
          onClick={() => replace({ show: name === chosen ? null : (name ?? null), page: null })}
        >
          <Text size={600} weight="semibold">
            {number(count)}
          </Text>
          <Muted>{label}</Muted>
        </Button>
      ))}
    </section>
  );
}

export function Filters({
  filter,
  searches,
}: {
  filter: ClientFilter;
  searches: string;
}): ReactElement {
  const { replace } = useUrlState();
  return (
    <Row wrap className={useStyles().filters}>
      <SearchField
        key={searches}
        label={`Search ${searches}`}
        value={filter.search}
        onChange={(q) => replace({ q: q || null, page: null })}
      />
      <Choice
        aria-label="Grade"
        value={filter.letter ?? ''}
        options={['', ...LETTERS]}
        label={(letter) => (letter ? `Grade ${letter}` : 'Any grade')}
        onChange={(letter) => replace({ grade: letter || null, page: null })}
      />
      <Checkbox
        label="My clients"
        checked={filter.isMine}
        onChange={(_, { checked }) => replace({ mine: checked ? 'yes' : null, page: null })}
      />
      <SavedFiltersButton />
    </Row>
  );
}

export function NoMatch({ what }: { what: string }): ReactElement {
  const { params, replace } = useUrlState();
  return (
    <EmptyState
      icon={SearchRegular}
      title={`No ${what} match`}
      detail={
        params.has('mine')
          ? '“My clients” shows those assigned to you. Assign one from its menu.'
          : 'Try other words, or fewer filters.'
      }
    >
      <Button onClick={() => replace(NO_FILTER)}>Reset Filter</Button>
    </EmptyState>
  );
}
