import type { ReactElement } from 'react';
import type { PolicySummary } from '../../../shared/contract/policies.ts';
import { Tag } from '../../components/badges.tsx';
import { inWords } from '../../components/format.ts';

export function PolicyTags({
  policy: { status, hasUnpublishedChanges, isReviewDue },
}: {
  policy: PolicySummary;
}): ReactElement {
  return (
    <>
      <Tag tone={status === 'PUBLISHED' ? 'success' : 'neutral'}>{inWords(status)}</Tag>
      {status === 'PUBLISHED' && hasUnpublishedChanges && (
        <Tag tone="brand">Unpublished changes</Tag>
      )}
      {isReviewDue && <Tag tone="warning">Review due</Tag>}
    </>
  );
}
