export const CHANGE_KINDS = ['new', 'back', 'fixed', 'unchecked'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];
