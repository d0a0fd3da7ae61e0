import { refreshSession } from '../../api/active-company.ts';
import { useNotify } from '../../components/use-notify.tsx';

/** Makes the `onSuccess` of a change to the user or the company. */
export function useSaved(): (message: string) => () => void {
  const { notify } = useNotify();
  return (message) => () => {
    notify('success', message);
    void refreshSession();
  };
}
