import { Button } from '@fluentui/react-components';
import { useState, type ComponentType, type ReactElement } from 'react';
import type { Finding } from '../../../shared/contract/findings.ts';

export interface Selection {
  scope: { integrationId: string; ruleCode: string; search: string | undefined };
  /** 'all' is everything in the scope, on every page. */
  findings: Finding[] | 'all';
  count: number;
}

export interface ActionProps {
  selection: Selection;
  onDone: () => void;
}

export type ActionDialogProps = ActionProps & { onClose: () => void };

/** Opens a dialog on the selection, which then stays fixed while the list refreshes underneath. */
export function SelectionButton({
  selection,
  onDone,
  Dialog,
  children,
}: ActionProps & { Dialog: ComponentType<ActionDialogProps>; children: string }): ReactElement {
  const [asked, ask] = useState<Selection | null>(null);
  return (
    <>
      <Button disabled={selection.count === 0} onClick={() => ask(selection)}>
        {children}
      </Button>
      {asked && <Dialog selection={asked} onDone={onDone} onClose={() => ask(null)} />}
    </>
  );
}
