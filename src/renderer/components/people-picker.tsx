import { Checkbox, makeStyles } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { number } from './format.ts';
import { ItemList } from './item-list.tsx';
import { Muted, Row, Stack } from './layout.tsx';
import { SearchField } from './search-field.tsx';
import { matchesSearch } from './search.ts';

interface Person {
  name: string;
  email: string;
}

const useStyles = makeStyles({ person: { overflowWrap: 'anywhere' } });

export function matching<Each extends Person>(people: readonly Each[], search: string): Each[] {
  return people.filter(({ name, email }) => matchesSearch(`${name} ${email}`, search));
}

/** `chosen` holds emails. */
export function PeoplePicker({
  people,
  empty,
  chosen,
  onChange,
}: {
  people: readonly Person[];
  empty: string;
  chosen: ReadonlySet<string>;
  onChange: (chosen: ReadonlySet<string>) => void;
}): ReactElement {
  const styles = useStyles();
  const [search, setSearch] = useState('');
  if (people.length === 0) return <Muted>{empty}</Muted>;
  const shown = matching(people, search);
  const ticked = shown.filter(({ email }) => chosen.has(email)).length;
  function set(some: readonly Person[], isChosen: boolean): void {
    const next = new Set(chosen);
    for (const { email } of some) {
      if (isChosen) next.add(email);
      else next.delete(email);
    }
    onChange(next);
  }
  return (
    <Stack gap="xs">
      <Row spread wrap>
        <Checkbox
          label={`Select all ${number(shown.length)}`}
          checked={ticked > 0 && (ticked === shown.length || 'mixed')}
          onChange={() => set(shown, ticked < shown.length)}
        />
        <SearchField label="Search people" value={search} onChange={setSearch} />
      </Row>
      <ItemList label="People" items={shown} empty="Nobody matches." pageSize={8}>
        {(person) => (
          <li key={person.email} className={styles.person}>
            <Checkbox
              label={
                <>
                  {person.name} <Muted>{person.email}</Muted>
                </>
              }
              checked={chosen.has(person.email)}
              onChange={(_, { checked }) => set([person], checked === true)}
            />
          </li>
        )}
      </ItemList>
    </Stack>
  );
}
