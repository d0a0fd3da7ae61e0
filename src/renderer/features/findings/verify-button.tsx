import { Button, type ButtonProps } from '@fluentui/react-components';
import { ClipboardTaskListLtrRegular, ShieldTaskRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { verifyFix } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { isImported } from '../../../shared/domain/platform.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { ImportButton } from '../../components/import-button.tsx';
import { checklistPage } from '../../components/overlay-params.ts';
import { useNotify } from '../../components/use-notify.tsx';

const OUTCOMES = {
  pass: ['success', 'Verified'],
  gone: ['success', 'Verified'],
  fail: ['warning', 'Still failing'],
  unknown: ['warning', 'Could not be checked'],
} as const;

/** Rereads one asset, or with no `externalId` all of the opportunity's. A checklist or an import is renewed instead. */
export function VerifyButton({
  opportunity,
  externalId,
  label = 'Verify fix',
  ...looks
}: Pick<ButtonProps, 'size' | 'appearance'> & {
  opportunity: Opportunity;
  externalId?: string;
  label?: string;
}): ReactElement | null {
  const { notify, notifyError } = useNotify();
  const navigate = useNavigate();
  const verify = useCompanyMutation(verifyFix, {
    refreshes: FINDING_READS,
    onSuccess: ({ verdict, message }) => {
      const [intent, title] = OUTCOMES[verdict];
      notify(intent, title, message);
    },
    onError: notifyError,
  });
  const { integration_id: integrationId, rule_code: ruleCode } = opportunity;
  const fontSize = looks.size === 'small' ? 16 : 20;
  if (isImported(opportunity.platform)) {
    // A file is not for one asset, so a row has no button of its own.
    return looks.size === 'small' ? null : <ImportButton {...looks}>Import a new run</ImportButton>;
  }
  if (opportunity.isSelfReported) {
    return (
      <Button
        {...looks}
        icon={<ClipboardTaskListLtrRegular fontSize={fontSize} />}
        onClick={() => void navigate(checklistPage(integrationId, ruleCode))}
      >
        Answer in checklist
      </Button>
    );
  }
  return (
    <SubscribedButton
      {...looks}
      busy={verify.isPending}
      icon={<ShieldTaskRegular fontSize={fontSize} />}
      onClick={() => verify.mutate({ integrationId, ruleCode, externalId })}
    >
      {label}
    </SubscribedButton>
  );
}
