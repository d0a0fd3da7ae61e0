import { Radio, RadioGroup } from '@fluentui/react-components';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import {
  assignDeviceUser,
  changeDeviceUser,
  listUserAssets,
  removeDeviceUser,
  type Device,
} from '../../../shared/contract/devices.ts';
import { getIdentityUser } from '../../../shared/contract/identity.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { DEVICE_READS } from '../../api/opportunities.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Muted, Row } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const MOST_OFFERED = 8;

export function AssignDialog({
  device: { id, name, owner },
  onClose,
}: {
  device: Device;
  onClose: () => void;
}): ReactElement {
  const { notify } = useNotify();
  const [search, setSearch] = useState('');
  const [chosen, choose] = useState(owner?.userId ?? '');
  const [error, setError] = useState<Error | null>(null);
  const found = useCompanyQuery(
    listUserAssets,
    { search, pageSize: MOST_OFFERED },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const outcome = { refreshes: [...DEVICE_READS, getIdentityUser], onError: setError };
  const finish = (message: string): void => {
    notify('success', message);
    onClose();
  };
  const assign = useCompanyMutation(owner ? changeDeviceUser : assignDeviceUser, {
    ...outcome,
    onSuccess: (saved) => finish(`${name} is assigned to ${saved.owner?.name}.`),
  });
  const remove = useCompanyMutation(removeDeviceUser, {
    ...outcome,
    onSuccess: () => finish(`${name} has no user now.`),
  });
  const people = found.data?.data;
  return (
    <FormDialog
      title={`Who uses ${name}?`}
      width={520}
      submitLabel="Assign"
      busy={assign.isPending}
      error={error}
      actions={
        owner && (
          <BusyButton busy={remove.isPending} onClick={() => remove.mutate({ id })}>
            Remove user
          </BusyButton>
        )
      }
      onClose={onClose}
      onSubmit={() =>
        people?.some((person) => person.id === chosen)
          ? assign.mutate({ id, userAssetId: chosen })
          : setError(new Error('Choose a person.'))
      }
    >
      {owner && <div>It is assigned to {owner.name}.</div>}
      <Row>
        <SearchField label="Search people" value={search} onChange={setSearch} />
      </Row>
      {!people && <Pending label="Loading people" queries={[found]} />}
      {people?.length === 0 && (
        <Muted>
          Nobody matches. People come from the suites, Slack, AWS and Parapet’s own members.
        </Muted>
      )}
      <RadioGroup aria-label="Person" value={chosen} onChange={(_, { value }) => choose(value)}>
        {people?.map((person) => (
          <Radio
            key={person.id}
            value={person.id}
            label={
              person.email && person.email !== person.name
                ? `${person.name} (${person.email})`
                : person.name
            }
          />
        ))}
      </RadioGroup>
      {(found.data?.total ?? 0) > MOST_OFFERED && <Muted>Search to see others.</Muted>}
    </FormDialog>
  );
}
