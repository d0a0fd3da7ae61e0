const KEY = 'parapet.setupCode';

/** Takes the first account's code out of the address, where history and bookmarks would keep it. */
export function captureSetupCode(): void {
  const code = new URLSearchParams(location.hash.slice(1)).get('setup');
  if (!code) return;
  sessionStorage.setItem(KEY, code);
  history.replaceState(history.state, '', location.pathname + location.search);
}

export function storedSetupCode(): string {
  return sessionStorage.getItem(KEY) ?? '';
}

export function forgetSetupCode(): void {
  sessionStorage.removeItem(KEY);
}
