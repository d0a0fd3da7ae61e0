import { Checkbox, Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { changeAssets, type Asset, type AssetFilter } from '../../../shared/contract/assets.ts';
import { listEntities } from '../../../shared/contract/entities.ts';
import { counted } from '../../../shared/counted.ts';
import { CRITICALITIES } from '../../../shared/domain/criticality.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { Choice } from '../choice.tsx';
import { TextField } from '../form.tsx';
import { Muted } from '../layout.tsx';
import { AppLink } from '../links.tsx';
import { FormDialog } from '../overlays.tsx';
import { useNotify } from '../use-notify.tsx';

const KEEP = 'Leave as it is';
const CLEAR = 'Not set';

/** Sets the entity, owner and criticality of one asset, or of many at once. */
export function ChangeAssetsDialog({
  subject,
  only,
  target,
  onChanged,
  onClose,
}: {
  subject: string;
  /** When it is one asset, to start from its values. */
  only?: Asset;
  target: { ids: string[] } | { filter: AssetFilter };
  onChanged?: () => void;
  onClose: () => void;
}): ReactElement {
  const { notify } = useNotify();
  const entities = useCompanyQuery(listEntities, {}).data?.data;
  const [addEntityId, setAdded] = useState('');
  const [removeEntityId, setRemoved] = useState('');
  const [owner, setOwner] = useState(only?.owner ?? '');
  const [clearsOwner, setClearsOwner] = useState(false);
  const levels = [...(only ? [] : [KEEP]), CLEAR, ...CRITICALITIES.toReversed()];
  const [level, setLevel] = useState(only ? (only.criticality ?? CLEAR) : KEEP);
  const change = useCompanyMutation(changeAssets, {
    refreshes: FINDING_READS,
    onSuccess: ({ changed }) => {
      notify('success', `Changed ${counted(changed, 'asset')}.`);
      onChanged?.();
      onClose();
    },
  });
  const entityField = (
    label: string,
    among: readonly { id: string; name: string }[],
    value: string,
    onChange: (id: string) => void,
  ): ReactElement | false =>
    among.length > 0 && (
      <Field label={label}>
        <Choice
          value={value}
          options={['', ...among.map(({ id }) => id)]}
          label={(id) => among.find((entity) => entity.id === id)?.name ?? 'None'}
          onChange={onChange}
        />
      </Field>
    );
  return (
    <FormDialog
      title={`Change ${subject}`}
      width={472}
      submitLabel="Save"
      busy={change.isPending}
      error={change.error}
      onClose={onClose}
      onSubmit={() =>
        change.mutate({
          ...target,
          addEntityId: addEntityId || undefined,
          removeEntityId: removeEntityId || undefined,
          owner: clearsOwner ? null : owner.trim() || (only ? null : undefined),
          criticality:
            level === KEEP ? undefined : (CRITICALITIES.find((each) => each === level) ?? null),
        })
      }
    >
      {entities?.length === 0 && (
        <Muted>
          To group assets by team or product, first{' '}
          <AppLink to="/management?tab=entities">create an entity</AppLink>.
        </Muted>
      )}
      {entityField('Add to entity', entities ?? [], addEntityId, setAdded)}
      {entityField(
        'Remove from entity',
        only?.entities ?? entities ?? [],
        removeEntityId,
        setRemoved,
      )}
      {!clearsOwner && (
        <TextField
          label="Owner"
          name="owner"
          placeholder="A name, team or address"
          hint={only ? undefined : 'Leave it empty to keep each one’s owner.'}
          value={owner}
          onChange={setOwner}
        />
      )}
      {!only && (
        <Checkbox
          label="Clear their owners"
          checked={clearsOwner}
          onChange={(_, { checked }) => setClearsOwner(checked === true)}
        />
      )}
      <Field
        label="Criticality"
        hint="Findings on more critical assets rank higher within their priority."
      >
        <Choice value={level} options={levels} label={(value) => value} onChange={setLevel} />
      </Field>
    </FormDialog>
  );
}
