import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { getHalcyonStatus, type HalcyonRegion } from '../../../../shared/contract/halcyon.ts';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { useCompanyQuery } from '../../../api/company-data.ts';
import { dateTime } from '../../../components/format.ts';
import { Fact } from '../../../components/layout.tsx';
import { connectDialog } from '../../../components/overlay-params.ts';
import { useUrlState } from '../../../components/use-url-state.ts';

export const REGION_NAMES: Record<HalcyonRegion, string> = {
  us: 'United States',
  eu: 'European Union',
};

export function HalcyonDetails({ account }: { account: IntegrationAccount }): ReactElement | null {
  const { push } = useUrlState();
  const { data: status } = useCompanyQuery(
    getHalcyonStatus,
    { id: account.id },
    { refetchInterval: 10_000 },
  );
  if (account.access.type === 'sample') return <Fact label="Access">Bundled sample facts</Fact>;
  if (!status) return null;
  return (
    <>
      <Fact label="Access">
        The password of {status.username}{' '}
        <Link
          inline
          aria-label="Change access"
          onClick={() => push(connectDialog('HALCYON', account.id))}
        >
          Change
        </Link>
      </Fact>
      {status.region && <Fact label="Region">{REGION_NAMES[status.region]}</Fact>}
      <Fact label="Alerts fetched">
        {status.fetchedAt ? dateTime(status.fetchedAt) : 'Not yet'}
        {status.error && `. ${status.error.message}`}
      </Fact>
    </>
  );
}
