import { ShieldCheckmarkRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { Surface } from '../../components/layout.tsx';
import { EmptyState } from '../../components/states.tsx';

/** All that a trust manager may see. */
export function TrustPage(): ReactElement {
  const { name } = useSession().company;
  return (
    <Surface>
      <EmptyState
        icon={ShieldCheckmarkRegular}
        title={`${name} has no trust report`}
        detail="Your role shows its trust report and nothing else, and this version of Parapet makes none. Ask one of its admins for the findings that you need."
      />
    </Surface>
  );
}
