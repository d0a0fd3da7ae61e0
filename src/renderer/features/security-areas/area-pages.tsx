import type { ReactElement } from 'react';
import { OpportunitiesPage } from '../../components/opportunities/opportunities-page.tsx';

export function CloudSecurityPage(): ReactElement {
  return <OpportunitiesPage area="cloud" />;
}

export function SaasSecurityPage(): ReactElement {
  return <OpportunitiesPage area="saas" />;
}

export function EmailSecurityPage(): ReactElement {
  return <OpportunitiesPage area="email" />;
}

/** Where the dashboard's totals lead, since they count every area. */
export function AllOpportunitiesPage(): ReactElement {
  return <OpportunitiesPage />;
}
