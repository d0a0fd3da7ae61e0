import { ArrowUploadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { SubscribedButton } from '../../components/buttons.tsx';
import { useFilePicker } from '../../components/use-file-picker.tsx';

export function FileButton({
  accept,
  busy,
  onChoose,
  children,
}: {
  accept: string;
  busy: boolean;
  onChoose: (file: File) => void;
  children: string;
}): ReactElement {
  const picker = useFilePicker({ accept }, (file) => onChoose(file));
  return (
    <div>
      <SubscribedButton busy={busy} icon={<ArrowUploadRegular />} onClick={picker.open}>
        {children}
      </SubscribedButton>
      {picker.input}
    </div>
  );
}
