import type { TabName } from '../../components/tab-page.tsx';

/** Apart from the page, so that the palette can list them without loading it. */
export const MANAGEMENT_TABS = [
  { key: 'members', label: 'Members', isShown: () => true },
  { key: 'entities', label: 'Entities', isShown: ({ seesSecurity }) => seesSecurity },
  { key: 'feedback', label: 'Feedback', isShown: ({ seesSecurity }) => seesSecurity },
  // Everyone else has it under Settings, which company mode hides.
  {
    key: 'priorities',
    label: 'Priorities',
    isShown: ({ seesSecurity, isCompanyMode }) => seesSecurity && isCompanyMode,
  },
  { key: 'audit', label: 'Audit log', isShown: () => true },
] as const satisfies TabName[];
