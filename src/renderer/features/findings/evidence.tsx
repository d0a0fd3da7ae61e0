import { Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Finding } from '../../../shared/contract/findings.ts';
import { GapNote } from '../../components/gap-note.tsx';

/** Why a finding has its verdict. With a gap the evidence is old, and says so. */
export function Evidence({ evidence, gap }: Pick<Finding, 'evidence' | 'gap'>): ReactElement {
  return (
    <>
      {evidence && <Text size={200}>{gap ? `When last read: ${evidence}` : evidence}</Text>}
      {gap && <GapNote gap={gap} />}
    </>
  );
}
