import { Field, Radio, RadioGroup } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  assignPolicy,
  publishPolicy,
  REVIEW_MONTHS,
  reviewPolicy,
  type PolicyDetail,
} from '../../../shared/contract/policies.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { Choice } from '../../components/choice.tsx';
import { TextAreaField, useForm } from '../../components/form.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { PeoplePicker } from '../../components/people-picker.tsx';
import { POLICY_READS } from './reads.ts';

interface DialogProps {
  policy: PolicyDetail;
  onClose: () => void;
}

export function PublishDialog({
  policy: { id, revision, version, assigned },
  onClose,
}: DialogProps): ReactElement {
  const form = useForm(publishPolicy.input.pick({ note: true }), { note: '' });
  const publish = useCompanyMutation(publishPolicy, {
    refreshes: POLICY_READS,
    onSuccess: onClose,
    onError: form.fail,
  });
  return (
    <FormDialog
      title={`Publish version ${version + 1}?`}
      width={472}
      submitLabel="Publish"
      busy={publish.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ note }) => publish.mutate({ id, revision, note }))}
    >
      <div>
        A published version never changes.{' '}
        {assigned === 0
          ? 'Assign it afterwards, to have people acknowledge it.'
          : `${counted(assigned, 'person', 'people')} will be asked to acknowledge it.`}
      </div>
      {version > 0 && (
        <TextAreaField
          label="What changed"
          hint="Optional. Readers see this."
          {...form.field('note')}
        />
      )}
    </FormDialog>
  );
}

export function AssignDialog({ policy, onClose }: DialogProps): ReactElement {
  const { id, people, assigned } = policy;
  const [isForEveryone, setForEveryone] = useState(policy.isForEveryone || assigned === 0);
  const [chosen, setChosen] = useState<ReadonlySet<string>>(
    new Set(people.filter(({ isAssigned }) => isAssigned).map(({ email }) => email)),
  );
  const assign = useCompanyMutation(assignPolicy, { refreshes: POLICY_READS, onSuccess: onClose });
  return (
    <FormDialog
      title="Who must acknowledge it?"
      width={560}
      submitLabel="Assign"
      busy={assign.isPending}
      error={assign.error}
      onClose={onClose}
      onSubmit={() => assign.mutate({ id, isForEveryone, emails: [...chosen] })}
    >
      <RadioGroup
        aria-label="Readers"
        value={isForEveryone ? 'everyone' : 'chosen'}
        onChange={(_, { value }) => setForEveryone(value === 'everyone')}
      >
        <Radio value="everyone" label="Everyone, including those who join later" />
        <Radio value="chosen" label="Only the people that I choose" />
      </RadioGroup>
      {!isForEveryone && (
        <PeoplePicker
          people={people}
          empty="The company has no members yet. Invite them under Management."
          chosen={chosen}
          onChange={setChosen}
        />
      )}
    </FormDialog>
  );
}

export function ReviewDialog({ policy, onClose }: DialogProps): ReactElement {
  const [reviewEveryMonths, setMonths] = useState(policy.reviewEveryMonths);
  const review = useCompanyMutation(reviewPolicy, { refreshes: POLICY_READS, onSuccess: onClose });
  return (
    <FormDialog
      title="Mark as reviewed?"
      width={472}
      submitLabel="Mark as reviewed"
      busy={review.isPending}
      error={review.error}
      onClose={onClose}
      onSubmit={() => review.mutate({ id: policy.id, reviewEveryMonths })}
    >
      <div>
        The audit log will say that you found version {policy.version} still right. Nobody has to
        acknowledge it again.
      </div>
      <Field label="Review it again in">
        <Choice
          value={reviewEveryMonths}
          options={REVIEW_MONTHS}
          label={(months) => `${months} months`}
          onChange={setMonths}
        />
      </Field>
    </FormDialog>
  );
}
