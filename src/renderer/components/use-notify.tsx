import {
  Button,
  Toast,
  ToastBody,
  ToastTitle,
  ToastTrigger,
  useToastController,
  type ToastIntent,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import { cureOf } from '../api/call.ts';

interface Notifier {
  notify: (intent: ToastIntent, title: string, detail?: string) => void;
  notifyError: (error: Error) => void;
}

export function useNotify(): Notifier {
  const { dispatchToast } = useToastController();
  const notify: Notifier['notify'] = (intent, title, detail) =>
    dispatchToast(
      <Toast>
        <ToastTitle
          action={
            <ToastTrigger>
              <Button
                appearance="transparent"
                size="small"
                aria-label="Dismiss"
                icon={<DismissRegular fontSize={16} />}
              />
            </ToastTrigger>
          }
        >
          {title}
        </ToastTitle>
        {detail && <ToastBody>{detail}</ToastBody>}
      </Toast>,
      { intent, timeout: intent === 'success' ? 5000 : 10_000, pauseOnHover: true },
    );
  return { notify, notifyError: (error) => notify('error', error.message, cureOf(error)) };
}
