import type { Browser, BrowserContext, Page, Route } from '@playwright/test';
import type { link } from './link.ts';

export interface PopupOptions {
  id: number;
  url: string;
  size: { width: number; height: number };
  partition: string;
}

interface Popup {
  page: Page;
  title: () => Promise<string>;
  /** What its session's check and request handlers answer. */
  isPermitted: (permission: string) => Promise<boolean[]>;
  /** The next window that it opens and the app allows. */
  child: () => Promise<Popup>;
}

const LOOPBACK = /^(127\.0\.0\.1|(.+\.)?localhost|\[::1\])$/;

/** Windows in a session of their own: a Chromium context for each partition, and no bridge. */
export function createPopups(browser: Browser, main: ReturnType<typeof link>) {
  const contexts = new Map<string, Promise<BrowserContext>>();
  const pages = new Map<number, Promise<Popup>>();
  const ids = new Map<Page, number>();
  let current = Promise.withResolvers<Popup>();
  // The window may have closed meanwhile.
  const ask = (...args: Parameters<typeof main>) => main(...args).catch(() => false);

  async function adopt(page: Page, id: number): Promise<Popup> {
    ids.set(page, id);
    page.on('framenavigated', (frame) => {
      if (frame === page.mainFrame()) void main('didNavigate', frame.url(), id);
    });
    page.on('close', () => void main('userClosesWindow', id));
    // Playwright's routes do not see redirects.
    const devTools = await page.context().newCDPSession(page);
    devTools.on('Fetch.requestPaused', ({ requestId, request, responseHeaders }) => {
      const target = responseHeaders?.find(({ name }) => /^location$/i.test(name))?.value;
      Promise.resolve(!target || ask('mayRedirect', new URL(target, request.url).href, id))
        .then((goesOn) =>
          goesOn
            ? devTools.send('Fetch.continueRequest', { requestId })
            : devTools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }),
        )
        .catch(() => undefined);
    });
    await devTools.send('Fetch.enable', {
      patterns: [{ resourceType: 'Document', requestStage: 'Response' }],
    });

    let child = Promise.withResolvers<Popup>();
    page.on('popup', async (opened) => {
      const childId = await ask('didOpenWindow', opened.url(), id);
      if (!childId) return opened.close().catch(() => undefined);
      const waiting = child;
      child = Promise.withResolvers();
      pages.set(childId, adopt(opened, childId));
      waiting.resolve(pages.get(childId)!);
    });
    return {
      page,
      title: () => main('titleOf', id),
      isPermitted: (permission) => main('isPermitted', permission, page.url(), id),
      child: () => child.promise,
    };
  }

  async function guard(route: Route, firstId: number) {
    const request = route.request();
    // The first request of a new window has no frame yet.
    const id = await Promise.try(() => ids.get(request.frame().page())).catch(() => undefined);
    const isAllowed =
      LOOPBACK.test(new URL(request.url()).hostname) &&
      (!request.isNavigationRequest() ||
        (await ask(id ? 'mayNavigate' : 'mayOpenWindow', request.url(), id ?? firstId)));
    await (isAllowed ? route.continue() : route.abort('aborted')).catch(() => undefined);
  }

  async function createPage({ id, size, partition }: PopupOptions) {
    if (!contexts.has(partition)) contexts.set(partition, browser.newContext({ viewport: size }));
    const context = await contexts.get(partition)!;
    await context.route('**', (route) => guard(route, id));
    return adopt(await context.newPage(), id);
  }

  let currentId: number | undefined;
  return {
    current: () => current.promise,
    async open(options: PopupOptions) {
      const opening = current;
      currentId = options.id;
      pages.set(options.id, createPage(options));
      const popup = await pages.get(options.id)!;
      await popup.page
        .goto(options.url, { waitUntil: 'commit' })
        .finally(() => opening.resolve(popup));
    },
    async close(id: number) {
      if (id === currentId) current = Promise.withResolvers();
      await (await pages.get(id))?.page.close();
    },
    clear: async (partition: string) => (await contexts.get(partition))?.close(),
  };
}
