import { Field, Radio, RadioGroup } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { listClients, listPortfolioRules } from '../../../shared/contract/portfolio.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import {
  getRuleSettings,
  resetRulePriority,
  setRulePriority,
} from '../../../shared/contract/rule-settings.ts';
import { PRIORITIES, PRIORITY_LABELS } from '../../../shared/domain/priority.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { queryClient } from '../../api/query-client.ts';
import { BusyButton } from '../buttons.tsx';
import { TextAreaField, useForm } from '../form.tsx';
import { FormDialog } from '../overlays.tsx';
import { useNotify } from '../use-notify.tsx';

export type ListedRule = RouteOutput<typeof getRuleSettings>['data'][number];

const reasonForm = setRulePriority.input.pick({ reason: true });

export function PriorityDialog({
  rule: { ruleCode, title, usualPriority, setting },
  scope,
  onClose,
}: {
  rule: ListedRule;
  scope: 'company' | 'clients';
  onClose: () => void;
}): ReactElement {
  const { notify } = useNotify();
  const own = setting?.isFromProvider ? null : setting;
  const [priority, setPriority] = useState(setting ? setting.priority : usualPriority);
  const form = useForm(reasonForm, { reason: own?.reason ?? '' });
  const outcomes = {
    refreshes: [getRuleSettings, listClients, listPortfolioRules, ...FINDING_READS],
    onError: form.fail,
    onSuccess: () => {
      // What is remembered of the clients, and of any report, is now out of date too.
      void queryClient.invalidateQueries({ refetchType: 'none' });
      notify('success', 'The priority is saved.');
      onClose();
    },
  };
  const save = useCompanyMutation(setRulePriority, outcomes);
  const reset = useCompanyMutation(resetRulePriority, outcomes);
  return (
    <FormDialog
      title={title}
      width={560}
      submitLabel="Save"
      busy={save.isPending}
      error={form.error}
      onSubmit={form.submit(({ reason }) => save.mutate({ ruleCode, scope, priority, reason }))}
      onClose={onClose}
      actions={
        own && (
          <BusyButton busy={reset.isPending} onClick={() => reset.mutate({ ruleCode, scope })}>
            Reset
          </BusyButton>
        )
      }
    >
      <Field label={scope === 'clients' ? 'Priority for all clients' : 'Priority'}>
        <RadioGroup
          value={String(priority)}
          onChange={(_, { value }) =>
            setPriority(PRIORITIES.find((each) => String(each) === value) ?? null)
          }
        >
          {PRIORITIES.map((each) => (
            <Radio
              key={each}
              value={String(each)}
              label={PRIORITY_LABELS[each] + (each === usualPriority ? ' (usual)' : '')}
            />
          ))}
          <Radio value="null" label="Switch the rule off" />
        </RadioGroup>
      </Field>
      <TextAreaField
        label="Reason"
        hint="It is kept with your name, and shown to whoever reads a trust report."
        {...form.field('reason')}
      />
    </FormDialog>
  );
}
