import { getMember } from '../../src/shared/contract/auth.ts';
import { listFindings } from '../../src/shared/contract/findings.ts';
import { PUBLIC_ACL } from '../support/server-scans.ts';
import { signUpByApi } from './api-setup.ts';
import { storeBuckets } from './desktop-support.ts';
import { expect, test } from './fixtures.ts';
import { button, findingRow, openOpportunity, overlay } from './journey-steps.ts';

test('a later page or a search that is refused, as by the offline copy, leaves a way back', async ({
  page,
  server,
  dataDir,
}) => {
  const api = await signUpByApi(page, server);
  const names = Array.from({ length: 26 }, (_, index) => `bucket-${index + 10}`);
  const buckets = Object.fromEntries(
    names.map((name) => [name, { [PUBLIC_ACL]: 'fail' as const }]),
  );
  await storeBuckets(dataDir, (await api(getMember, {})).companyId, buckets);
  await page.route(
    ({ pathname, search }) => pathname === listFindings.path && /cursor=|search=/.test(search),
    (route) => route.fulfill({ status: 404, json: { code: 'NOT_FOUND', message: 'Not kept.' } }),
  );
  await page.goto(`${server.origin}/cloudSecurity`);
  await openOpportunity(page, PUBLIC_ACL);
  const search = overlay(page).getByRole('searchbox');
  const refusal = overlay(page).getByRole('alert');

  await button(overlay(page), 'Next page').click();
  await expect(refusal).toContainText('Not kept.');
  await button(overlay(page), 'Back to the first page').click();
  await expect(findingRow(page, 'bucket-10')).toBeVisible();

  await search.fill('35');
  await expect(refusal).toContainText('Not kept.');
  await expect(search).toBeFocused();
  await button(overlay(page), 'Clear the search').click();
  await expect(findingRow(page, 'bucket-10')).toBeVisible();
});
