import { closeSignIn, isDesktop, openSignIn } from '../../../api/desktop.ts';

const POPUP_FEATURES = 'popup,width=1080,height=758';
const WATCH_EVERY_MS = 1000;

export interface SignInWindow {
  /** Resolves when the user closes it; never for a browser's tab, which cannot be watched. */
  show: (url: string) => Promise<void>;
  close: () => void;
}

/** Call it within the click, or a browser will block the popup. Null if it did anyway. */
export function reserveWindow(inBrowser: boolean): SignInWindow | null {
  if (isDesktop) {
    return {
      async show(url) {
        if ((await openSignIn({ url, inBrowser })) !== 'closed') await new Promise(() => {});
      },
      close: closeSignIn,
    };
  }
  const popup = window.open('', '_blank', POPUP_FEATURES);
  if (!popup) return null;
  return {
    async show(url) {
      popup.location.href = url;
      while (!popup.closed) await new Promise((resolve) => setTimeout(resolve, WATCH_EVERY_MS));
    },
    close: () => popup.close(),
  };
}
