import { ProgressBar } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Progress } from '../../../shared/domain/checklist.ts';
import { Muted, Stack } from '../../components/layout.tsx';

export function ChecklistProgress({ progress }: { progress: Progress }): ReactElement {
  const { yes, no, notApplicable, unanswered } = progress;
  const answered = yes + no + notApplicable;
  const total = answered + unanswered;
  const parts = [
    `${answered} of ${total} answered`,
    yes > 0 && `${yes} yes`,
    no > 0 && `${no} no`,
    notApplicable > 0 && `${notApplicable} not applicable`,
  ];
  return (
    <Stack gap="xs">
      <ProgressBar aria-label="Items answered" thickness="large" value={answered} max={total} />
      <Muted>{parts.filter(Boolean).join(' · ')}</Muted>
    </Stack>
  );
}
