import type { ComponentType } from 'react';
import type { NonIndexRouteObject } from 'react-router-dom';

type Load<Name extends string> = () => Promise<Record<NoInfer<Name>, ComponentType>>;

/** A route's `lazy`: the module is fetched when one of its pages is first visited. */
export function lazyPage<Name extends string>(
  name: Name,
  load: Load<Name>,
): NonIndexRouteObject['lazy'] {
  return async () => {
    const pages = await load().catch((cause: unknown) => {
      throw new Error('It has not been loaded before, and the server did not send it.', { cause });
    });
    return { Component: pages[name] };
  };
}

/** `handle` is the page's title in the top bar. */
export function page<Name extends string>(
  path: string,
  handle: string,
  name: Name,
  load: Load<Name>,
): NonIndexRouteObject {
  return { path, handle, lazy: lazyPage(name, load) };
}

/** Untitled routes for the pages of one module, by path. */
export function pagesOf<Name extends string>(
  load: Load<Name>,
  pages: Record<string, Name>,
): NonIndexRouteObject[] {
  return Object.entries(pages).map(([path, name]) => ({ path, lazy: lazyPage(name, load) }));
}
