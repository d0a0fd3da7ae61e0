import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { GapNote } from '../../components/gap-note.tsx';
import { Notice } from '../../components/states.tsx';

/** An empty or short list must not pass for the whole of them. */
export function UnreadNotes({
  accounts,
}: {
  accounts: readonly IntegrationAccount[];
}): ReactElement {
  return (
    <>
      {accounts
        .filter(({ gaps }) => gaps.length > 0)
        .map(({ id, name, platform, gaps }) => (
          <Notice
            key={id}
            intent="warning"
            title={`${PLATFORM_NAMES[platform]} account ${name} was only partly read.`}
          >
            {gaps.slice(0, 3).map((gap) => (
              <GapNote key={`${gap.permission} ${gap.cause}`} gap={gap} />
            ))}
          </Notice>
        ))}
    </>
  );
}
