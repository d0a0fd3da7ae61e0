import { app, session, shell } from 'electron';
import { externalUrl, isUiUrl } from '../addresses.ts';
import { isSignInSession } from './sign-in-window.ts';

/** Keeps every page inside the app, with no permission but to write to the clipboard. */
export function restrictPages(): void {
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) =>
    isAllowed(permission, origin),
  );
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, details) =>
    answer(isAllowed(permission, details.requestingUrl)),
  );

  app.on('web-contents-created', (_event, contents) => {
    // A sign-in window has rules of its own.
    if (isSignInSession(contents.session)) return;
    contents.setWindowOpenHandler(({ url }) => {
      openInBrowser(url);
      return { action: 'deny' };
    });
    contents.on('will-navigate', (event) => {
      if (isUiUrl(event.url)) return;
      event.preventDefault();
      openInBrowser(event.url);
    });
  });
}

function isAllowed(permission: string, url: string): boolean {
  return permission === 'clipboard-sanitized-write' && isUiUrl(url);
}

function openInBrowser(address: string): void {
  const url = externalUrl(address);
  if (url !== null) shell.openExternal(url).catch(console.error);
}
