import { Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { assignFindings, listAssignees } from '../../../shared/contract/fix-plan.ts';
import { counted } from '../../../shared/counted.ts';
import { UNASSIGNED } from '../../../shared/domain/opportunity-filter.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { useSession } from '../../api/session.ts';
import { Choice } from '../../components/choice.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { SelectionButton, type ActionDialogProps, type ActionProps } from './selection.tsx';

export function AssignButton(props: ActionProps): ReactElement {
  return (
    <SelectionButton {...props} Dialog={AssignDialog}>
      Assign
    </SelectionButton>
  );
}

function AssignDialog({ selection, onDone, onClose }: ActionDialogProps): ReactElement {
  const { notify } = useNotify();
  const { scope, findings, count } = selection;
  const [userId, setUserId] = useState(useSession().member.userId);
  const people = useCompanyQuery(listAssignees, {}, { staleTime: 0 });
  const names = new Map(
    people.data?.data.map((one) => [
      one.userId,
      one.provider ? `${one.name} (${one.provider})` : one.name,
    ]),
  ).set(UNASSIGNED, 'Nobody');
  const assign = useCompanyMutation(assignFindings, {
    refreshes: FINDING_READS,
    onSuccess: (done) => {
      const whose = names.get(userId) ?? 'you';
      notify(
        'success',
        `Assigned ${counted(done.findings, 'finding')} to ${userId === UNASSIGNED ? 'nobody' : whose}.`,
      );
      onClose();
      onDone();
    },
  });
  return (
    <FormDialog
      title={`Assign ${counted(count, 'finding')}`}
      width={472}
      submitLabel="Assign"
      busy={assign.isPending}
      error={assign.error}
      onClose={onClose}
      onSubmit={() =>
        assign.mutate({
          ...scope,
          ids: findings === 'all' ? undefined : findings.map(({ id }) => id),
          userId: userId === UNASSIGNED ? null : userId,
        })
      }
    >
      {people.data ? (
        <Field
          label="Assign to"
          hint="Only admins can see findings. They are told when you assign one."
        >
          <Choice
            value={userId}
            options={[...names.keys()]}
            label={(id) => names.get(id) ?? ''}
            onChange={setUserId}
          />
        </Field>
      ) : (
        <Pending label="Loading people" queries={[people]} />
      )}
    </FormDialog>
  );
}
