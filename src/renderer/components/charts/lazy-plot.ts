import { lazy, type ComponentType } from 'react';

/** Nivo is fetched after the page. If that fails, the page stays up, with its figures in words. */
export function lazyPlot<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy<ComponentType<Props>>(async () => ({
    default: await load().catch(() => () => null),
  }));
}
