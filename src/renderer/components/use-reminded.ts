import { counted } from '../../shared/counted.ts';
import { useNotify } from './use-notify.tsx';

/** Says how a reminder went. */
export function useReminded(): {
  onSuccess: (output: { reminded: number }) => void;
  onError: (error: Error) => void;
} {
  const { notify, notifyError } = useNotify();
  return {
    onError: notifyError,
    onSuccess: ({ reminded }) =>
      reminded > 0
        ? notify('success', `Reminded ${counted(reminded, 'person', 'people')}.`)
        : notify('info', 'No reminder was sent.', 'They have had one within the last hour.'),
  };
}
