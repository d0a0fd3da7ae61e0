import type { ButtonProps } from '@fluentui/react-components';
import { ShieldTaskRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { verifyFix } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const OUTCOMES = {
  pass: ['success', 'Verified'],
  gone: ['success', 'Verified'],
  fail: ['warning', 'Still failing'],
  unknown: ['warning', 'Could not be checked'],
} as const;

/** Rereads one asset, or with no `externalId` all of the opportunity's. */
export function VerifyButton({
  opportunity,
  externalId,
  label = 'Verify fix',
  ...looks
}: Pick<ButtonProps, 'size' | 'appearance'> & {
  opportunity: Opportunity;
  externalId?: string;
  label?: string;
}): ReactElement {
  const { notify, notifyError } = useNotify();
  const verify = useCompanyMutation(verifyFix, {
    refreshes: FINDING_READS,
    onSuccess: ({ verdict, message }) => {
      const [intent, title] = OUTCOMES[verdict];
      notify(intent, title, message);
    },
    onError: notifyError,
  });
  const { integration_id: integrationId, rule_code: ruleCode } = opportunity;
  return (
    <SubscribedButton
      {...looks}
      busy={verify.isPending}
      icon={<ShieldTaskRegular fontSize={looks.size === 'small' ? 16 : 20} />}
      onClick={() => verify.mutate({ integrationId, ruleCode, externalId })}
    >
      {label}
    </SubscribedButton>
  );
}
