import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Route } from '@playwright/test';
import type { link } from './link.ts';
import { IPC_BINDING, sandboxedPreload } from './sandbox.ts';

// Chromium knows no `app:` scheme. This name is a secure context too, and every request to it is
// answered by the app's protocol handler, so nothing reaches a network.
const PAGE_ORIGIN = 'http://ui.localhost';
const APP_ORIGIN = 'app://ui';

const toAppUrl = (url: string) => url.replace(`${PAGE_ORIGIN}/`, `${APP_ORIGIN}/`);

export interface WindowOptions {
  url: string;
  preload: string;
  userData: string;
}

/** A Chromium page in the place of a BrowserWindow. `onReply` sees all that IPC gives the page. */
export async function openWindow(
  browser: Browser,
  main: ReturnType<typeof link>,
  { url, preload, userData }: WindowOptions,
  onReply: (reply: unknown) => void,
) {
  const storage = join(userData, 'storage.json');
  const context = await browser.newContext({
    storageState: existsSync(storage) ? storage : undefined,
  });
  const page = await context.newPage();

  const answers: boolean[] = await main('isPermitted', 'clipboard-sanitized-write', url);
  if (answers.every(Boolean)) await context.grantPermissions(['clipboard-write']);

  await page.exposeBinding(IPC_BINDING, async ({ frame }, kind, channel, args) => {
    const sender = { isMainFrame: frame === page.mainFrame(), url: toAppUrl(frame.url()) };
    const reply = await main(kind, sender, channel, args);
    onReply(reply);
    return reply;
  });
  await page.addInitScript(sandboxedPreload(preload));

  async function answer(route: Route) {
    const request = route.request();
    const target = toAppUrl(request.url());
    const leavesPage = request.isNavigationRequest() && page.url() !== 'about:blank';
    if (leavesPage && !(await main('mayNavigate', target))) return route.abort('aborted');
    if (!target.startsWith(APP_ORIGIN)) throw new Error(`The window went to ${target}`);
    return route.fulfill(await main('request', target, request.method(), request.headers()));
  }
  // A window may close in the middle of loading something.
  let isClosing = false;
  const untilClosing = (handler: typeof answer) => (route: Route) =>
    handler(route).catch((error) => {
      if (!isClosing) throw error;
    });
  await page.route('**', untilClosing(answer));

  // Only new windows get here, since the page's own route comes first.
  await context.route(
    '**',
    untilClosing(async (route) => {
      const target = toAppUrl(route.request().url());
      await route.abort('aborted');
      if (await main('mayOpenWindow', target)) throw new Error(`A window opened on ${target}`);
    }),
  );

  page.on('download', (download) => void main('didDownload', download.suggestedFilename()));

  await page.goto(url.replace(APP_ORIGIN, PAGE_ORIGIN));
  return {
    page,
    /** As in Electron, a page that is still loading misses the message. */
    receive: (channel: string, args: unknown[]) =>
      page
        .evaluate(([name, ...sent]) => (window as any)[name](...sent), [
          `${IPC_BINDING}Receive`,
          channel,
          args,
        ] as const)
        .catch(() => undefined),
    async close() {
      isClosing = true;
      await context.storageState({ path: storage });
      await context.close();
    },
  };
}
