import type { ReactElement } from 'react';
import { enrolMe } from '../../../shared/contract/learners.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { TRAINING_READS } from './reads.ts';

export function EnrolMe(): ReactElement | null {
  const { notifyError: onError } = useNotify();
  const enrol = useCompanyMutation(enrolMe, { refreshes: TRAINING_READS, onError });
  if (useSession().isCompanyMode) return null;
  return (
    <Notice
      intent="info"
      title="You are not enrolled."
      action={
        <SubscribedButton size="small" busy={enrol.isPending} onClick={() => enrol.mutate({})}>
          Enrol me
        </SubscribedButton>
      }
    >
      You can watch the lessons. Enrol to take the quizzes and keep your progress.
    </Notice>
  );
}
