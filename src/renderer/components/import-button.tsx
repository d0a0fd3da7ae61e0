import type { ButtonProps } from '@fluentui/react-components';
import { ArrowImportRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { SubscribedButton } from './buttons.tsx';
import { importDialog } from './overlay-params.ts';
import { useUrlState } from './use-url-state.ts';

export function ImportButton(
  props: Pick<ButtonProps, 'size' | 'appearance' | 'aria-label'> & { children: string },
): ReactElement {
  const { push } = useUrlState();
  return (
    <SubscribedButton
      {...props}
      icon={<ArrowImportRegular fontSize={props.size === 'small' ? 16 : 20} />}
      onClick={() => push(importDialog(true))}
    />
  );
}
