import { expect, test } from 'vitest';
import { affectedAssets } from './affected-assets.ts';

function buckets(failing: number, passing: number, exempted: number, unknown: number) {
  return {
    counts: { failing, passing, exempted, unknown },
    assets_num: failing + passing + exempted + unknown,
    resources: ['a', 'b', 'c'].slice(0, failing).map((name) => ({ name, asset_external_id: name })),
    asset_type_name: 'S3 bucket',
    isAccountLevel: false,
  };
}

test.each([
  [buckets(1, 3, 0, 0), 2, 'S3 bucket: 1 of 4 failing · a'],
  [buckets(30, 0, 1, 2), 2, 'S3 bucket: 30 of 33 failing · 1 exempted · 2 not checked · a, b +28'],
  [buckets(3, 0, 0, 0), 0, 'S3 bucket: 3 of 3 failing'],
  [buckets(0, 4, 0, 1), 2, 'S3 bucket: 4 passing · 1 not checked'],
  [buckets(0, 0, 2, 0), 2, 'S3 bucket: 2 exempted'],
  [buckets(0, 0, 0, 0), 2, 'S3 bucket: none found'],
  [{ ...buckets(1, 0, 0, 0), isAccountLevel: true }, 2, 'This is an account level opportunity'],
])('describes case %#', (opportunity, names, expected) => {
  expect(affectedAssets(opportunity, names)).toBe(expected);
});
