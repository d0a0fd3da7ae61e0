import { Button } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  createEntity,
  deleteEntity,
  listEntities,
  renameEntity,
  type Entity,
} from '../../../shared/contract/entities.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { ASSET_READS } from '../../api/opportunities.ts';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';

export function EntitiesTab(): ReactElement {
  const entities = useCompanyQuery(listEntities, {});
  const [edited, edit] = useState<Entity | 'new' | null>(null);
  if (!entities.data) return <Pending label="Loading entities" queries={[entities]} />;
  return (
    <Panel
      title="Entities"
      aside={
        <Button appearance="primary" icon={<AddRegular />} onClick={() => edit('new')}>
          New entity
        </Button>
      }
    >
      <div>
        An entity groups assets of any platform: a team, a product, a subsidiary. Select assets
        under <AppLink to="/assets">Assets</AppLink> to assign them.
      </div>
      <ItemList label="Entities" items={entities.data.data} empty="There are no entities yet.">
        {(entity) => (
          <Item key={entity.id} title={entity.name} detail={counted(entity.assets, 'asset')}>
            <AppLink to={`/assets?entity=${entity.id}`} aria-label={`Assets of ${entity.name}`}>
              Assets
            </AppLink>
            <Button size="small" aria-label={`Rename ${entity.name}`} onClick={() => edit(entity)}>
              Rename
            </Button>
            <ConfirmButton
              verb="Delete"
              subject={entity.name}
              route={deleteEntity}
              input={{ id: entity.id }}
              refreshes={ASSET_READS}
            >
              Its assets and their findings stay.
            </ConfirmButton>
          </Item>
        )}
      </ItemList>
      {edited && (
        <NameDialog entity={edited === 'new' ? undefined : edited} onClose={() => edit(null)} />
      )}
    </Panel>
  );
}

function NameDialog({
  entity,
  onClose,
}: {
  entity: Entity | undefined;
  onClose: () => void;
}): ReactElement {
  const form = useForm(createEntity.input, { name: entity?.name ?? '' });
  const options = { refreshes: ASSET_READS, onSuccess: onClose, onError: form.fail };
  const create = useCompanyMutation(createEntity, options);
  const rename = useCompanyMutation(renameEntity, options);
  return (
    <FormDialog
      title={entity ? `Rename ${entity.name}` : 'New entity'}
      width={472}
      submitLabel="Save"
      busy={create.isPending || rename.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ name }) =>
        entity ? rename.mutate({ id: entity.id, name }) : create.mutate({ name }),
      )}
    >
      <TextField label="Name" {...form.field('name')} />
    </FormDialog>
  );
}
