import { Button, Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import {
  issueSignupCodes,
  listSignupCodes,
  revokeSignupCode,
} from '../../../shared/contract/operator.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Choice } from '../../components/choice.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { Pending } from '../../components/states.tsx';
import { ShownOnce } from './password-dialog.tsx';

const COUNT = 'Enter a number from 1 to 1000.';
const countForm = z.object({
  count: z.coerce.number(COUNT).int(COUNT).min(1, COUNT).max(1000, COUNT),
});

export function CodesPanel({ planIds }: { planIds: readonly string[] }): ReactElement {
  const codes = useCompanyQuery(listSignupCodes, {}, { staleTime: 0 });
  const [isIssuing, setIssuing] = useState(false);
  return (
    <Panel
      title="AppSumo codes"
      aside={<Button onClick={() => setIssuing(true)}>Issue codes</Button>}
    >
      {codes.data ? (
        <ItemList
          label="AppSumo codes"
          items={codes.data.data}
          empty="A code lets one new company sign up on a plan, at /appSumo-signup."
        >
          {({ id, ending, planId, createdAt, redeemedAt, redeemedBy }) => (
            <Item
              key={id}
              title={`Ending in ${ending}`}
              detail={`Plan ${planId} · ${redeemedAt ? `redeemed by ${redeemedBy} on ${dateTime(redeemedAt)}` : `issued ${dateTime(createdAt)}`}`}
            >
              {!redeemedAt && (
                <ConfirmButton
                  verb="Withdraw"
                  subject={`the code ending in ${ending}`}
                  route={revokeSignupCode}
                  input={{ id }}
                  refreshes={[listSignupCodes]}
                >
                  Nobody can sign up with it afterwards.
                </ConfirmButton>
              )}
            </Item>
          )}
        </ItemList>
      ) : (
        <Pending label="Loading codes" queries={[codes]} />
      )}
      {isIssuing && <IssueDialog planIds={planIds} onClose={() => setIssuing(false)} />}
    </Panel>
  );
}

function IssueDialog({
  planIds,
  onClose,
}: {
  planIds: readonly string[];
  onClose: () => void;
}): ReactElement {
  const [planId, setPlanId] = useState(planIds[0] ?? '');
  const form = useForm(countForm, { count: '1' });
  const issue = useCompanyMutation(issueSignupCodes, {
    refreshes: [listSignupCodes],
    onError: form.fail,
  });
  if (issue.data) {
    return (
      <ShownOnce title="Your codes" onClose={onClose}>
        <div>Copy them now: they are not shown again.</div>
        <SecretText label="codes" text={issue.data.codes.join('\n')} />
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title="Issue AppSumo codes"
      width={472}
      submitLabel="Issue"
      busy={issue.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ count }) => issue.mutate({ planId, count }))}
    >
      <Field label="Plan">
        <Choice value={planId} options={planIds} label={String} onChange={setPlanId} />
      </Field>
      <TextField label="How many" {...form.field('count')} />
    </FormDialog>
  );
}
