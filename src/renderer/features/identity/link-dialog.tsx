import { Radio, RadioGroup } from '@fluentui/react-components';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { linkAccount, listIdentityUsers } from '../../../shared/contract/identity.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Muted, Row } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { Pending } from '../../components/states.tsx';

const MOST_OFFERED = 8;

export function LinkDialog({
  accountId,
  subject,
  ownerId,
  onLinked,
  onClose,
}: {
  accountId: string;
  subject: string;
  ownerId: string;
  onLinked: (userId: string) => void;
  onClose: () => void;
}): ReactElement {
  const [search, setSearch] = useState('');
  const [chosen, choose] = useState('');
  const [error, setError] = useState<Error | null>(null);
  const found = useCompanyQuery(
    listIdentityUsers,
    { search, sortBy: 'name', limit: MOST_OFFERED },
    { placeholderData: keepPreviousData },
  );
  const link = useCompanyMutation(linkAccount, {
    onSuccess: ({ userId }) => onLinked(userId),
    onError: setError,
  });
  const others = found.data?.data.users.filter(({ userId }) => userId !== ownerId);
  return (
    <FormDialog
      title={`Whose is ${subject}?`}
      width={520}
      submitLabel="Link"
      busy={link.isPending}
      error={error}
      onClose={onClose}
      onSubmit={() =>
        others?.some(({ userId }) => userId === chosen)
          ? link.mutate({ accountId, userId: chosen })
          : setError(new Error('Choose a person.'))
      }
    >
      <Row>
        <SearchField label="Search people" value={search} onChange={setSearch} />
      </Row>
      {!others && <Pending label="Loading people" queries={[found]} />}
      {others?.length === 0 && <Muted>Nobody else matches.</Muted>}
      <RadioGroup aria-label="Person" value={chosen} onChange={(_, { value }) => choose(value)}>
        {others?.map(({ userId, name, email }) => (
          <Radio
            key={userId}
            value={userId}
            label={email && email !== name ? `${name} (${email})` : name}
          />
        ))}
      </RadioGroup>
      {(found.data?.data.total ?? 0) > MOST_OFFERED && <Muted>Search to see others.</Muted>}
    </FormDialog>
  );
}
