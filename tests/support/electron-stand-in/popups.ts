import type { Browser, BrowserContext, Page } from '@playwright/test';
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
}

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Windows in a session of their own: a Chromium context for each partition, and no bridge. */
export function createPopups(browser: Browser, main: ReturnType<typeof link>) {
  const contexts = new Map<string, Promise<BrowserContext>>();
  const pages = new Map<number, Promise<Page>>();
  let current = Promise.withResolvers<Popup>();

  async function createPage({ id, size, partition }: PopupOptions) {
    if (!contexts.has(partition)) contexts.set(partition, browser.newContext({ viewport: size }));
    const context = await contexts.get(partition)!;
    const page = await context.newPage();
    // Chromium follows redirects without asking, so `will-redirect` is not stood in for.
    await context.route('**', async (route) => {
      const request = route.request();
      const isChild = !(await Promise.try(() => request.frame().page() === page).catch(
        () => false,
      ));
      const isAllowed =
        LOOPBACK.includes(new URL(request.url()).hostname) &&
        (!request.isNavigationRequest() ||
          (await main(isChild ? 'mayOpenWindow' : 'mayNavigate', request.url(), id).catch(
            () => false,
          )));
      // The window may have closed meanwhile.
      await (isAllowed ? route.continue() : route.abort('aborted')).catch(() => undefined);
    });
    page.on('framenavigated', (frame) => {
      if (frame === page.mainFrame()) void main('didNavigate', frame.url(), id);
    });
    page.on('close', () => void main('userClosesWindow', id));
    return page;
  }

  return {
    current: () => current.promise,
    async open(options: PopupOptions) {
      const opening = current;
      pages.set(options.id, createPage(options));
      const page = await pages.get(options.id)!;
      await page.goto(options.url, { waitUntil: 'commit' }).finally(() =>
        opening.resolve({
          page,
          title: () => main('titleOf', options.id),
          isPermitted: (permission) => main('isPermitted', permission, page.url(), options.id),
        }),
      );
    },
    async close(id: number) {
      current = Promise.withResolvers();
      await (await pages.get(id))?.close();
    },
    clear: async (partition: string) => (await contexts.get(partition))?.close(),
  };
}
