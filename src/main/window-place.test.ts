import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { fitOnScreen, openPlace } from './window-place.ts';

const PRIMARY = { x: 0, y: 25, width: 1920, height: 1000 };
const LEFT = { x: -1280, y: 0, width: 1280, height: 720 };
const ON_LEFT = { x: -1200, y: 40, width: 800, height: 600 };

test('a window returns to its place, or to the middle once its screen has gone', () => {
  expect(fitOnScreen(ON_LEFT, PRIMARY, [PRIMARY, LEFT])).toEqual(ON_LEFT);
  expect(fitOnScreen(ON_LEFT, PRIMARY, [PRIMARY])).toEqual({ ...ON_LEFT, x: 560, y: 225 });
  expect(fitOnScreen(null, LEFT, [LEFT])).toEqual(LEFT);
});

test('wherever it was, it opens wholly on one screen', async () => {
  const at = fc.integer({ min: -4000, max: 4000 });
  const side = fc.integer({ min: 1, max: 5000 });
  await fc.assert(
    fc.property(fc.record({ x: at, y: at, width: side, height: side }), (saved) => {
      const { x, y, width, height } = fitOnScreen(saved, PRIMARY, [PRIMARY, LEFT]);
      const holds = (on: typeof LEFT) =>
        x >= on.x && y >= on.y && x + width <= on.x + on.width && y + height <= on.y + on.height;
      return [PRIMARY, LEFT].some(holds) && width >= 390 && height >= 480;
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a damaged place is forgotten', async () => {
  const folder = tempFolder({ 'window.json': '{"bounds":{"x":1e99},"isMaximized":true}' });
  expect((await openPlace(folder)).get()).toEqual({ bounds: null, isMaximized: true });
});
