import type { ReactElement } from 'react';
import { OpportunitiesPage } from '../../components/opportunities/opportunities-page.tsx';

export function CloudSecurityPage(): ReactElement {
  return <OpportunitiesPage platforms={['AWS', 'AZURE', 'GCP']} />;
}
