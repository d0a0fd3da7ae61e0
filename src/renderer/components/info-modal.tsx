import { Button } from '@fluentui/react-components';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { create } from 'zustand';
import { Modal } from './overlays.tsx';

interface Info {
  title: string;
  content: ReactNode;
}

const useInfo = create<{ info: Info | null }>(() => ({ info: null }));

const close = (): void => useInfo.setState({ info: null });

/** Any screen can call it; the shell shows it. */
export function showInfo(info: Info): void {
  useInfo.setState({ info });
}

export function InfoModal(): ReactElement | null {
  const { info } = useInfo();
  // It must not carry over into another company.
  useEffect(() => close, []);
  if (!info) return null;
  const action = (
    <Button type="submit" appearance="primary">
      Close
    </Button>
  );
  return (
    <Modal title={info.title} width={760} onClose={close} onSubmit={close} actions={action}>
      {info.content}
    </Modal>
  );
}
