import { ArrowUploadRegular } from '@fluentui/react-icons';
import { useRef, type ReactElement } from 'react';
import { SubscribedButton } from '../../components/buttons.tsx';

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
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div>
      <SubscribedButton
        busy={busy}
        icon={<ArrowUploadRegular />}
        onClick={() => picker.current?.click()}
      >
        {children}
      </SubscribedButton>
      <input
        ref={picker}
        hidden
        type="file"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onChoose(file);
          // So that the same file can be chosen again.
          target.value = '';
        }}
      />
    </div>
  );
}
