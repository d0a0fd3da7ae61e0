import { Button } from '@fluentui/react-components';
import { WrenchRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { remediationDialog } from '../overlay-params.ts';
import { useUrlState } from '../use-url-state.ts';

/** A row's way to the fix: for every failing asset, or with `externalId` for that one. */
export function FixButton({
  opportunityId,
  externalId,
  className,
}: {
  opportunityId: string;
  externalId?: string;
  className?: string;
}): ReactElement {
  const { push } = useUrlState();
  return (
    <Button
      size="small"
      icon={<WrenchRegular fontSize={16} />}
      className={className}
      onClick={() => push(remediationDialog(opportunityId, externalId))}
    >
      Fix It
    </Button>
  );
}
